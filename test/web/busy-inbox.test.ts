import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';

const MANY = `${SHOP_SQL}; with recursive n(i) as (select 4 union all select i + 1 from n where i < 53)
  insert into customers (id, name) select i, 'Sample ' || i from n`;
const CONFIRM = { ...VISIT, mode: 'confirm', title: 'Count a visit' };
const rowsOf = (page) => page.getByRole('region', { name: 'Tasks' }).locator('.inbox-row');

describe.skipIf(!hasChromium)('an inbox with many tasks', () => {
  const { pageOf } = useChromium();

  test('is searched, sorted and filtered, and "Next task" passes the end of a page', async () => {
    const server = await startServer({
      sql: MANY,
      workflows: { ask: flow([ASK]), urgent: flow([{ ...ASK, due: '1h' }]) },
    });
    for (let id = 1; id <= 53; id++) await server.run('ask', id);
    await server.after(3_600_001, await server.run('urgent', 2));
    const page = await pageOf(server, server.admin, '/inbox?run=50');

    await press(page, 'Next task');
    await page.waitForURL(/run=%?2?2?51/);
    await page.getByLabel('Order').selectOption('due');
    await expect.poll(() => rowsOf(page).first().innerText()).toMatch(/Ben Sample · urgent.*Overdue/s);
    await page.getByLabel('Search tasks').fill('ask cleo');
    await expect.poll(() => rowsOf(page).allInnerTexts()).toEqual([expect.stringContaining('Cleo Sample')]);
    await page.getByLabel('Search tasks').fill('');
    await page.getByLabel('Show').selectOption('overdue');
    await expect.poll(() => rowsOf(page).allInnerTexts()).toEqual([expect.stringContaining('urgent')]);
  });

  test('many are answered at once, each as it was shown', async () => {
    const server = await startServer({ workflows: { visit: flow([CONFIRM]) } });
    const runs = [await server.run('visit', 1), await server.run('visit', 2), await server.run('visit', 3)];
    await (await server.admin.assistant()).call('proposeChange', {
      writes: [{ create: 'vouchers', set: { code: 'NEW' } }],
      reason: 'Sample',
    });
    const page = await pageOf(server, server.admin, '/inbox');
    const dialog = page.getByRole('dialog');

    await page.getByRole('checkbox').first().press('Space');
    await press(page, 'All');
    await expectAccessible(page);
    await press(page, 'Answer');
    await dialog.getByRole('table', { name: 'Create Vouchers' }).waitFor();
    expect(await dialog.getByRole('table', { name: 'Before and after' }).count()).toBe(3);
    await expectAccessible(page);

    await server.answer(runs[1], { confirm: false });
    await dialog.getByLabel('Answer for all').selectOption('Confirm');
    await press(page, 'Send 4 answers');
    await see(dialog, '3 of 4 went through.');
    await see(dialog, /Ben Sample · visit: This step was settled/);
    await expect.poll(() => [1, 2, 3].map((id) => server.customer(id).visits)).toEqual([1, 0, 1]);

    await press(page, 'Done');
    await page.getByLabel('Show').selectOption('requested');
    await expect
      .poll(() => rowsOf(page).allInnerTexts())
      .toEqual([expect.stringMatching(/Proposed change.*Done/s)]);
  });

  test('a task shows related records, keeps what was typed, and takes a number as the locale writes it', async () => {
    const form = {
      refund_amount: { type: 'number', required: true },
      memo: { type: 'string', required: true },
    };
    const end = { id: 'end', type: 'end', output: '${{ steps.ask.refund_amount }}' };
    const server = await startServer({ workflows: { ask: flow([{ ...ASK, form }, end]) } });
    await server.run('ask', 1);
    const page = await pageOf(server, server.admin, '/inbox', { locale: 'de-DE' });
    const amount = page.getByLabel('Refund amount');

    await page.getByLabel('Comment').fill('Spoke to them');
    await amount.fill('12.50');
    await amount.blur();
    await see(page, 'Write a number like 1234,50');
    await amount.fill('12,50');
    await page.getByRole('table', { name: 'Orders' }).getByRole('link', { name: '2', exact: true }).click();
    await see(page, 'Start workflow');
    await page.goBack();
    expect([await page.getByLabel('Comment').inputValue(), await amount.inputValue()]).toEqual([
      'Spoke to them',
      '12,50',
    ]);

    await page.getByLabel('Memo').fill(' ');
    await press(page, 'Done');
    await see(page, /^Memo is required\.$/);
    await page.getByLabel('Memo').fill('Sample');
    await press(page, 'Done');
    await see(page, 'The run finished');
    expect(Number((await server.settled(1)).summary.output)).toBe(12.5);

    await page.goto(`${server.url}/runs/1`);
    await see(page.getByRole('list', { name: 'Who did what' }), /admin@example.com answered .*Spoke to them/);
    await expectAccessible(page);
  });

  test("a revoked assistant's task says so before anybody confirms it", async () => {
    const server = await startServer({ workflows: { visit: flow([CONFIRM]) } });
    const assistant = await server.admin.assistant();
    await assistant.call('triggerWorkflow', {
      workflowId: await server.idOf('visit'),
      recordId: 1,
      waitSeconds: 20,
    });
    await server.admin.send('DELETE', `/api/tokens/${assistant.http.tokenId}`);
    const page = await pageOf(server, server.admin, '/inbox');

    await see(page, 'has been disconnected');
    expect(await page.getByRole('form', { name: 'Task' }).getByRole('button').allInnerTexts()).toEqual([
      'Abort',
    ]);
  });
});
