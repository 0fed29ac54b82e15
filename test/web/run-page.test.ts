import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { MERCHANT, startCookbook } from '../support/cookbook.ts';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

const rowsOf = (page: Page, name: string) =>
  page.getByRole('table', { name, exact: true }).locator('tbody tr');
const buttonsOf = (page: Page) => page.getByRole('form', { name: 'Task' }).getByRole('button');

describe.skipIf(!hasChromium)("a run's page", () => {
  const { pageOf } = useChromium();

  test('two approvers see the rows and the votes, and the log shows what was written', async () => {
    const { server, start, managers, column } = await startCookbook();
    const run = await start('Void invoice', 1, { reason: MARKUP });
    const first = await pageOf(server, managers[0], '/inbox');

    await see(first, '0 of 2 approvals, 2 missing');
    expect(await rowsOf(first, 'Delete Invoice lines').count()).toBe(2);
    expect(await rowsOf(first, 'Create Credit notes').innerText()).toContain(MARKUP);
    expect(await rowsOf(first, 'Update Customers').innerText()).toMatch(/61\.50.*0\.00/s);

    await first.getByLabel('Comment').fill('Checked the statement');
    await press(first, 'Approve');
    await see(first, 'You have approved. Waiting for 1 more.');
    expect(await buttonsOf(first).count()).toBe(0);
    await expectAccessible(first);

    const second = await pageOf(server, managers[1], `/runs/${run.id}`);
    await see(second, /maya@example.com approved.*Checked the statement/s);
    await press(second, 'Approve');
    await see(second, 'The run finished at "Invoice voided"');
    await see(second, 'noor@example.com approved');
    expect(column('select amount from credit_notes')).toEqual([61.5]);
    await second.getByText('2 rows found').click();
    expect(await rowsOf(second, 'Find the lines').first().innerText()).toContain('Monthly plan');
    await expectAccessible(second);

    const log = await pageOf(server, server.admin, `/activity?runId=${run.id}`);
    await log.getByText('Before and after, 5 rows').click();
    await rowsOf(log, 'Update Invoices').getByText('void').waitFor();
    await expectAccessible(log);
  });

  test('a change of 1,000 rows shows ten until all are asked for, and says why it is asked again', async () => {
    const { server, start, managers } = await startCookbook();
    const addLine = server.shop.prepare('insert into invoice_lines values (null, 1, ?, 1)');
    for (let line = 0; line < 994; line += 1) addLine.run(`Sample line ${line}`);
    const run = await start('Void invoice', 1, { reason: 'Imported twice' });
    await server.answer(run, { confirm: true }, managers[0]);
    addLine.run('A late line');

    const page = await pageOf(server, managers[1], `/runs/${run.id}`);
    await press(page, 'Approve');
    await see(page, '997 rows in Invoice lines');
    await see(page, '0 of 2 approvals');
    expect(await rowsOf(page, 'What changed').allInnerTexts()).toContainEqual(
      expect.stringMatching(/1055\.50.*1056\.50/s),
    );
    await see(page, '997 rows; new: #1007');
    expect(await rowsOf(page.getByRole('form', { name: 'Task' }), 'Delete Invoice lines').count()).toBe(10);
    await expectAccessible(page);

    await press(page, 'Show all 997 rows');
    await see(page, 'A late line');
    expect(await rowsOf(page.getByRole('form', { name: 'Task' }), 'Delete Invoice lines').count()).toBe(997);
  });

  test('a run on no record is listed for each branch, and its branches are answered in any order', async () => {
    const { server, start, managers } = await startCookbook();
    const run = await start('Onboard merchant', undefined, MERCHANT);
    const page = await pageOf(server, managers[0], '/inbox');

    await see(page, 'signed the merchant agreement');
    expect(await page.locator('.inbox-row').count()).toBe(2);
    await page.goto(`${server.url}/inbox?inbox=finance`);
    await see(page, 'passed the credit check');
    await page.getByRole('link', { name: `Run ${run.id}`, exact: true }).click();
    await page.getByRole('heading', { level: 1, name: 'Onboard merchant', exact: true }).waitFor();
    await expect.poll(() => page.locator('.diagram [data-tone="warn"]').count()).toBeGreaterThanOrEqual(2);
    expect(await page.getByRole('heading', { name: 'Record' }).count()).toBe(0);

    await press(page, 'Finance review');
    await see(page, 'passed the credit check');
    await expectAccessible(page);
    await press(page, 'Approve');
    await see(page, 'signed the merchant agreement');
    await press(page, 'Approve');
    await see(page, 'The run finished at "Merchant onboarded"');
    await expect.poll(() => page.locator('.diagram .taken').count()).toBe(5);
    await expectAccessible(page);
  });

  test('a call is shown as a request, and a paused run asks for nothing', async () => {
    const { server, start, agent } = await startCookbook(({ path }) => ({
      status: path === '/checks' ? 200 : 503,
    }));
    const page = await pageOf(server, agent, `/runs/${(await start('Close account', 8)).id}`);

    await page.getByRole('region', { name: 'Request' }).getByText('POST /accounts/8/close').waitFor();
    await press(page, 'Confirm');
    await see(page, 'The last try failed. The next is at');
    expect(await buttonsOf(page).count()).toBe(0);
    expect(await page.getByRole('button', { name: 'Take' }).count()).toBe(0);
    await expectAccessible(page);

    const verifying = await start('Verify identity', 2);
    await server.after(3 * 86_400_000, verifying);
    await page.goto(`${server.url}/runs/${verifying.id}`);
    await see(page, 'Waiting for an event from another system.');
    await see(page, '"name": "Tom Whitaker"');
    await expect.poll(() => page.locator('.diagram .taken').count()).toBe(3);
    await expectAccessible(page);
  });

  test('an email is shown as plain text before it is sent, and a pause says when it ends', async () => {
    const smtp = await startSmtp();
    const steps = [
      {
        id: 'tell',
        type: 'email',
        to: ['ana@example.com', 'ben@example.com'],
        subject: 'Hello',
        text: MARKUP,
      },
      { id: 'pause', type: 'wait', until: '2999-06-15' },
    ];
    const server = await startServer({
      settings: { email: smtp.settings },
      workflows: { tell: flow(steps) },
    });
    const page = await pageOf(server, server.admin, `/runs/${(await server.run('tell', 1)).id}`);

    const email = await page.getByRole('region', { name: 'Email' }).innerText();
    expect(email).toContain('ana@example.com, ben@example.com');
    expect(email).toContain(MARKUP);
    await press(page, 'Confirm');
    await see(page, /Paused until .*2999/);
    expect(smtp.messages).toHaveLength(1);
  });

  test('the diagram follows onError to the person who takes over', async () => {
    const { server, start, agent } = await startCookbook(() => ({ status: 422 }));
    const run = await server.answer(await start('Close account', 8), { confirm: true }, agent);
    const page = await pageOf(server, agent, `/runs/${run.id}`);

    await see(page, /The call failed: .*422/);
    await expect.poll(() => page.locator('.diagram .taken').count()).toBe(4);
    await expectAccessible(page);
  });

  test('a branch is answered while another has failed, with the values voted on so far', async () => {
    const steps = [
      { id: 'both', type: 'parallel', branches: ['broken', 'note'], next: 'done' },
      { id: 'broken', type: 'wait', until: '${{ record.name }}', next: 'done' },
      { id: 'note', type: 'update-data', fields: ['note'], approval: { inbox: 'reviews', count: 2 } },
      { id: 'done', type: 'end' },
    ];
    const server = await startServer({ workflows: { both: flow(steps) } });
    const run = await server.run('both', 1);
    await server.answer(run, { confirm: true, values: { note: 'Agreed text' } }, await server.person());
    const page = await pageOf(server, await server.person(), `/runs/${run.id}`);

    await press(page, 'broken');
    await see(page, 'This step failed: broken');
    await press(page, 'note');
    await page.getByRole('region', { name: 'Approvals' }).getByText('Agreed text').waitFor();
    await expectAccessible(page);
    await press(page, 'Approve');
    await expect.poll(() => server.customer(1).note).toBe('Agreed text');
  });

  test('a value that comes from a row yet to be created is named as such', async () => {
    const writes = [
      { create: 'orders', as: 'order', set: { customer_id: 1, total: 5, status: 'paid' } },
      { update: 'customers', id: 1, set: { note: 'See order ${{ created.order.id }}' } },
    ];
    const server = await startServer({ workflows: { link: flow([{ id: 'link', type: 'change', writes }]) } });
    const page = await pageOf(server, server.admin, `/runs/${(await server.run('link', 1)).id}`);

    expect(await rowsOf(page, 'Update Customers').innerText()).toContain("See order (the new order's id)");
  });

  test('a long timeline shows its two ends, and the rest on request', async () => {
    const steps = Array.from({ length: 99 }, (_, at) => ({ id: `read${at}`, type: 'get-data' }));
    const server = await startServer({ workflows: { long: flow(steps) } });
    const page = await pageOf(server, server.admin, `/runs/${(await server.run('long', 1)).id}`);
    const entries = page.locator('.timeline > li');

    await see(page, 'Show the 40 steps in between');
    expect(await entries.count()).toBe(61);
    await press(page, 'Show the 40 steps in between');
    await expect.poll(() => entries.count()).toBe(100);
  });

  test('each record of a for-each is asked about in turn', async () => {
    const { server, start, agent } = await startCookbook();
    const run = await start('Hand over customers', 1);
    const page = await pageOf(server, agent, `/runs/${run.id}`);

    await see(page, 'Who takes over Ana Ferreira?');
    await server.answer(run, { values: { successor: 2 } }, agent);
    await see(page, 'Who takes over Priya Raman?');
    await page.getByRole('link', { name: 'Customers #5' }).waitFor();
    await expect.poll(() => page.locator('.diagram [data-tone="warn"]').count()).toBeGreaterThan(0);
    await expectAccessible(page);
  });
});
