import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL } from '../support/shop.ts';
import { startWithActions } from '../tools/company.ts';

const REFUND = {
  id: 'refund',
  type: 'update-data',
  mode: 'confirm',
  prompt: 'Refund ${{ record.balance }}?',
  set: { note: 'Refunded ${{ record.balance }}' },
};
const BY_TWO = { ...REFUND, approval: { inbox: 'reviews', count: 2 } };

async function propose(server, writes) {
  return (await server.admin.assistant()).call('proposeChange', { writes, reason: 'Sample' });
}

async function openAll(page) {
  await page.getByRole('checkbox').first().press('Space');
  await press(page, 'All');
  await press(page, 'Answer');

  return page.getByRole('dialog');
}

describe.skipIf(!hasChromium)('what came of an answer', () => {
  const { pageOf } = useChromium();

  test('is said for each of many, with progress meanwhile', async () => {
    const server = await startServer({ workflows: { refund: flow([REFUND]) } });
    for (const id of [1, 2]) await server.run('refund', id);
    await propose(server, [{ create: 'vouchers', set: { code: '007' } }]);
    const page = await pageOf(server, server.admin, '/inbox');
    const dialog = await openAll(page);

    await see(dialog, 'The database would refuse this');
    server.shop.exec('update customers set balance = 9999.99 where id = 1');
    await page.route('**/decision', (route) => see(dialog, 'Sending 3 of 3').then(() => route.continue()));
    await dialog.getByLabel('Answer for all').selectOption('Confirm');
    await press(page, 'Send 3 answers');

    await see(dialog, '1 of 3 went through.');
    await see(dialog, /Ana Sample · refund: Values changed/);
    await see(dialog, /Ben Sample · refund: The run finished/);
    await see(dialog, /Nothing was written.*already has this value/);
    await expectAccessible(page);
    expect(server.customer(1).note).toBeNull();
  });

  test('many are declined only after a warning, and what one has voted on cannot be ticked', async () => {
    const server = await startServer({ workflows: { refund: flow([BY_TWO]) } });
    const voter = await server.person();
    await server.answer(await server.run('refund', 1), { confirm: true }, voter);
    await server.run('refund', 2);
    const page = await pageOf(server, voter, '/inbox');
    const dialog = await openAll(page);

    expect(await page.locator('.inbox-item').count()).toBe(2);
    expect(await page.locator('.inbox-item input').count()).toBe(1);
    await dialog.getByLabel('Answer for all').selectOption('Decline');
    await see(dialog, 'The run is aborted, and cannot be resumed.');
    await press(page, 'Decline 1 task');
    await see(dialog, /Ben Sample · refund: Declined. The run is aborted/);
    expect((await server.settled(1)).runState).toBe('started');
  });

  test.each([
    ['a step that writes', [REFUND]],
    [
      'an earlier step',
      [
        { ...ASK, prompt: REFUND.prompt, approval: { inbox: 'reviews', count: 1 } },
        { ...REFUND, prompt: undefined, mode: 'auto' },
      ],
    ],
  ])('the timeline has each question of %s as it was shown, and what changed', async (_, steps) => {
    const server = await startServer({ workflows: { refund: flow(steps) } });
    const run = await server.run('refund', 1);
    server.shop.exec('update customers set balance = 9999.99 where id = 1');
    const approver = await server.person();
    await server.answer(await server.answer(run, { confirm: true }, approver), { confirm: true }, approver);
    const page = await pageOf(server, server.admin, '/runs/1');

    await see(page, 'The run finished');
    expect(await page.locator('.timeline').innerText()).toMatch(
      /Refund 99\.50\?.*Refund 9999\.99\?.*Balance\s+99\.50\s+9999\.99/s,
    );
    await expectAccessible(page);
  });

  test("a decliner's reason stands under their own name", async () => {
    const server = await startServer({ workflows: { refund: flow([BY_TWO]) } });
    const voted = await server.answer(
      await server.run('refund', 1),
      { confirm: true },
      await server.person(),
    );
    await server.answer(
      voted,
      { confirm: false, comment: 'Too much' },
      await server.person({ email: 'no@example.com' }),
    );
    const page = await pageOf(server, server.admin, '/runs/1');

    await see(page, 'Declined by');
    expect(await page.locator('.timeline').innerText()).toMatch(
      /approved.*Declined by no@example.com\s+Too much/s,
    );
  });

  test('a proposal names its rows, and warns only an approver of a constraint, keeping nothing', async () => {
    const server = await startServer({
      sql: `${SHOP_SQL}; create unique index one_name on customers (name)`,
    });
    const proposer = await server.person({ role: 'admin' });
    const { url } = await (await proposer.assistant()).call('proposeChange', {
      writes: [{ update: 'customers', id: 3, set: { name: 'Ana Sample' } }],
      reason: 'Sample',
    });
    await propose(server, [{ create: 'vouchers', set: { code: 'NEW' } }]);
    const page = await pageOf(server, server.admin, url.slice(server.url.length));

    await see(page, /would refuse this.*already has this value for "name"/);
    await page.getByRole('link', { name: '#3 Cleo Sample' }).waitFor();
    await expectAccessible(page);
    expect((await server.admin.post('/api/approvals/2/trial', {})).body).toEqual({});
    expect(server.shop.prepare("select * from vouchers where code = 'NEW'").all()).toEqual([]);

    await server.admin.send('PATCH', `/api/users/${proposer.user.id}`, { role: 'reader' });
    expect((await proposer.post('/api/approvals/1/trial', {})).body).toEqual({});
  });

  test('an action that wrote and then refused runs again only once its values are changed', async () => {
    const count = {
      name: 'count',
      collection: 'customers',
      form: { code: { type: 'string', required: true } },
      async run({ records: [{ id }], values, data }) {
        await data.update('customers', id, { visits: server.customer(1).visits + 1 });
        if (values.code !== 'good') throw new Error('Not that code.');

        return 'Counted.';
      },
    };
    const server = await startWithActions([count]);
    const page = await pageOf(server, server.admin, '/records/customers/1');

    await press(page, 'Actions');
    await page.getByRole('menuitem', { name: 'Count' }).click();
    await page.getByLabel('Code').fill('bad');
    for (const _ of [1, 2]) {
      await Promise.all([page.waitForResponse('**/actions/execute'), press(page, 'Run')]);
      await page.getByRole('alert').waitFor();
    }
    expect(server.customer(1).visits).toBe(1);

    await page.getByLabel('Code').fill('good');
    await press(page, 'Run');
    await see(page, 'Counted.');
  });

  test('a form is not sent while it shows a file that was refused', async () => {
    const server = await startServer({
      workflows: { ask: flow([{ ...ASK, form: { proof: { type: 'file', required: false } } }]) },
    });
    await server.run('ask', 1);
    const page = await pageOf(server, server.admin, '/runs/1');

    await page.route('**/uploads', async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), maxBytes: 2 ** 20 } }),
    );
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'big.txt', mimeType: 'text/plain', buffer: Buffer.alloc(2 ** 20 + 1) });
    await see(page, 'A file is at most 1 MB. To go on, remove');
    expect(await page.getByRole('button', { name: 'Done' }).isDisabled()).toBe(true);

    await press(page, 'Remove Proof');
    await press(page, 'Done');
    await see(page, 'The run finished');
  });
});
