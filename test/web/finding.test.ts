import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

const rowsOf = (page) => page.getByRole('region', { name: 'Tasks' }).locator('.inbox-row');

describe.skipIf(!hasChromium)('things can be found, and links lead somewhere', () => {
  const { pageOf } = useChromium();

  test("the inbox and Runs find an order by its customer, and the inbox has the approvals that one's runs ask for", async () => {
    const pay = { ...VISIT, mode: 'confirm', approval: { inbox: 'payments', count: 1 } };
    const server = await startServer({
      workflows: { ask: flow([ASK], { collection: 'orders' }), pay: flow([pay]) },
    });
    const person = await server.person();
    for (const id of [1, 3]) await server.run('ask', id);
    await server.run('pay', 3, { by: person });
    await server.run('pay', 2);
    const page = await pageOf(server, person, '/inbox');

    await page.getByLabel('Search tasks').fill('ben');
    await expect
      .poll(() => rowsOf(page).allInnerTexts())
      .toEqual([expect.stringContaining('Orders #3 · Ben Sample')]);
    await page.getByLabel('Show').selectOption('requested');
    await expect
      .poll(() => rowsOf(page).allInnerTexts())
      .toEqual([expect.stringContaining('Cleo Sample · pay')]);

    await page.goto(`${server.url}/runs?search=ben+ask`);
    await expect
      .poll(() => page.getByRole('table', { name: 'Runs' }).locator('tbody tr').allInnerTexts())
      .toEqual([expect.stringContaining('Orders #3')]);
  });

  test("J works from a checkbox, and T asks before it takes a colleague's task", async () => {
    const server = await startServer({ workflows: { ask: flow([ASK]) } });
    const colleague = await server.person();
    for (const id of [1, 2]) await server.run('ask', id);
    await colleague.post('/api/runs/2/assign', { userId: colleague.user.id });
    const page = await pageOf(server, server.admin, '/inbox?run=1');

    await page.getByRole('checkbox').first().press('j');
    await see(page, `Taken by ${colleague.user.email}`);
    await page.keyboard.press('t');
    await see(page, 'Take this task over?');
    await expectAccessible(page);
    await press(page, 'Take it over');
    await see(page, 'Taken by you');
  });

  test('every link of the server and of the main pages opens a page, for a deleted record too', async () => {
    const server = await startServer({ workflows: { ask: flow([ASK], { collection: 'orders' }) } });
    const assistant = await server.admin.assistant();
    const run = await server.run('ask', 1);
    const { url } = await assistant.call('proposeChange', {
      writes: [{ update: 'orders', id: 2, set: { status: 'late' } }],
      reason: 'Sample',
    });
    await assistant.call('delete', { collectionName: 'orders', recordIds: [1] });
    const page = await pageOf(server, server.admin, '/inbox');
    const starts = [url, run.summary.url, `${server.url}/activity`];
    const links = new Set(starts);
    const dead = [];

    for (const link of links) {
      const response = await page.goto(link);
      await page.getByRole('heading', { level: 1 }).waitFor();
      await page.getByLabel('Loading').first().waitFor({ state: 'detached' });
      if (!response.ok() || (await page.getByText('Not found', { exact: true }).count()) > 0) dead.push(link);
      if (!starts.includes(link)) continue;

      const hrefs = await page.locator('a[href]').evaluateAll((all) => all.map((each) => each.href));
      for (const href of hrefs) if (new URL(href).origin === server.url) links.add(href);
    }
    expect(dead).toEqual([`${server.url}/records/orders/1`]);

    await page.goto(dead[0]);
    await see(page, 'Orders #1 has been deleted');
    await expectAccessible(page);
    await page.getByRole('link', { name: 'See its activity' }).click();
    await see(page.getByRole('table'), 'deleted');
  }, 120_000);

  test('odd keys and column names keep their links, and a page past the end is the last', async () => {
    const server = await startServer({
      sql: `${SHOP_SQL}; create table years (code text primary key, "2024" text);
        insert into years values ('', 'blank'), ('.', 'one dot'), ('..', 'two dots'), ('~.', 'tilde'), ('~', 'wave')`,
    });
    const page = await pageOf(server, server.admin, '/records/years?page=99');

    for (const [name, value] of [
      ['Blank text', 'blank'],
      ['~', 'wave'],
      ['.', 'one dot'],
      ['..', 'two dots'],
      ['~.', 'tilde'],
    ]) {
      await page.getByRole('link', { name, exact: true }).waitFor();
      expect(await page.getByRole('table').getByRole('link').count()).toBe(5);
      await page.getByRole('link', { name, exact: true }).click();
      await see(
        page,
        value === 'blank' ? "This record's key is blank" : 'This record has no runs that you can see.',
      );
      await page.reload();
      await see(page.locator('.fields'), value);
      await page.goBack();
    }
  });

  test('a column named "2024" keeps its place in a list, a record, a change and a download', async () => {
    const set = { first: 'x', 2024: 'y', last: 'z' };
    const ids = Array.from({ length: 12 }, (_, index) => index + 1);
    const writes = ids.map((id) => ({ update: 'years', id, set }));
    const server = await startServer({
      sql: `${SHOP_SQL}; create table years (id integer primary key, first text, "2024" text, last text);
        insert into years (id) values (${ids.join('), (')})`,
    });
    const { approvalRequestId } = (await server.admin.post('/api/approvals', { writes, reason: 'Sample' }))
      .body;
    await server.admin.post('/api/data/update', {
      collectionName: 'years',
      recordId: 1,
      attributes: { first: 'a', 2024: 'b', last: 'c' },
    });
    const page = await pageOf(server, server.admin, '/records/years');
    const inOrder = (selector) =>
      expect.poll(() => page.locator(selector).first().textContent()).toMatch(/First.*2024.*Last/s);

    await inOrder('thead');
    await page.goto(`${server.url}/records/years/1`);
    await inOrder('.fields');
    await page.goto(`${server.url}/activity?collectionName=years&type=write`);
    await inOrder('details');
    await page.goto(`${server.url}/inbox?approval=${approvalRequestId}`);
    await inOrder('table[aria-label="Update Years"] thead');
    await inOrder('table[aria-label="Update Years, by field"]');

    const [saved] = await Promise.all([page.waitForEvent('download'), press(page, 'Download as CSV')]);
    expect(readFileSync(await saved.path(), 'utf8')).toMatch(/first before.*2024 before.*last before/);
  });

  test('Activity takes ids as it prints them, and says where it is cut off', async () => {
    const server = await startServer({ workflows: { visit: flow([VISIT]) } });
    for (const id of [1, 2]) await server.run('visit', id);
    const page = await pageOf(server, server.admin, '/activity?upTo=1');
    const runs = async () => [...new Set(await page.getByRole('link', { name: /^Run \d/ }).allInnerTexts())];

    await see(page, 'Entries after number 1 are not shown.');
    await expectAccessible(page);
    await press(page, 'Show the newest too');
    await page.getByLabel('Run number').fill('#1');
    await expect.poll(runs).toEqual(['Run 1']);
    await page.getByLabel('Run number').fill('first');
    await see(page, 'No entries');

    await page.goto(`${server.url}/activity?collectionName=customers`);
    await page.getByLabel('Record ID').fill('#2');
    await expect.poll(runs).toEqual(['Run 2']);
  });

  test('a mistyped invitation is corrected, and the invitee can ask for it again', async () => {
    const smtp = await startSmtp();
    const server = await startServer({ settings: { email: smtp.settings } });
    const invited = { email: 'tpyo@example.com', level: 'user', role: 'support', team: 'operations' };
    const { user, link } = (await server.admin.post('/api/users', invited)).body;
    const page = await pageOf(server, server.admin, `/admin/users/${user.id}`);
    const received = () => smtp.messages.filter(({ recipients }) => recipients[0] === 'typo@example.com');

    await press(page, 'Correct address');
    await page.getByLabel('Email').fill('Typo@example.com');
    await expectAccessible(page);
    await press(page, 'Invite this address');
    await see(page, 'A link was emailed to typo@example.com');
    await page.goto(link.url);
    await see(page, 'This link has expired');

    await page.goto(`${server.url}/sign-in/reset`);
    await page.getByLabel('Email').fill('typo@example.com');
    await page.keyboard.press('Enter');
    await expect
      .poll(() => received().map(({ subject }) => subject))
      .toEqual(Array(2).fill('Your invitation to Countersign'));

    const inUse = await server.admin.post(`/api/users/${(await server.person()).user.id}/invitation`, {
      email: 'other@example.com',
    });
    expect(inUse.status).toBe(409);
  });

  test('an expired invitation is told to its invitee with no link, and an admin renews it', async () => {
    const smtp = await startSmtp();
    const server = await startServer({ settings: { email: smtp.settings } });
    const invited = { email: 'late@example.com', level: 'user', role: 'support', team: 'operations' };
    await server.admin.post('/api/users', invited);
    server.advanceClock(8 * 86_400_000);
    const page = await pageOf(server, server.admin, '/sign-in/reset');

    await page.getByLabel('Email').fill(invited.email);
    await page.keyboard.press('Enter');
    await see(page, 'If late@example.com has a password or an invitation here');
    await expect.poll(() => smtp.messages.at(-1).text).toContain('Ask an admin to renew it');
    expect(smtp.messages.at(-1).text).not.toContain('http');

    await page.goto(`${server.url}/admin`);
    await page.getByRole('row', { name: 'Invitation expired' }).getByRole('link').click();
    await press(page, 'Renew invitation');
    await see(page, 'A link was emailed to late@example.com');
    await see(page, 'No password yet');
  });
});
