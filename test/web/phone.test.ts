import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';
import { createDraft } from './editor-page.ts';

const PHONE = { viewport: { width: 390, height: 844 } };
const MORE_ORDERS = `with recursive numbers (id) as (select 10 union all select id + 1 from numbers where id < 1059)
  insert into orders select id, 1, id, 'paid' from numbers;`;

const refund = (count: number) => ({ ...VISIT, mode: 'confirm', approval: { inbox: 'reviews', count } });

describe.skipIf(!hasChromium)('on a phone', () => {
  const { pageOf } = useChromium();

  test('Publish shows its impact, and then waits for a second manager', async () => {
    const server = await startServer({ settings: { publishing: { otherPerson: true } } });
    const second = await server.person({ level: 'process-owner' });
    const draft = await createDraft(server, [refund(2)]);
    const { id, revision } = await draft.stored();
    await second.post(`/api/editor/workflows/${id}/publish`, { revision });
    await draft.store([refund(1)]);
    const page = await pageOf(server, server.admin, draft.address, PHONE);

    await press(page, 'Publish');
    await see(page, 'Weaker approval');
    await expectAccessible(page);
    await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).dblclick();

    await see(page, 'Waits for a second manager');
    expect((await draft.stored()).version).toBe(1);
  });

  test("an assistant's draft is marked, however long its name", async () => {
    const server = await startServer();
    const name = 'A sample assistant on the laptop at the front desk of the second office';
    const assistant = await server.admin.assistant({ scopes: ['mcp:read', 'mcp:draft'], name });
    const yaml = JSON.stringify({ name: 'Look', ...flow([ASK], { triggers: undefined }) });
    const { workflowId } = await assistant.call('draftWorkflow', { yaml });
    const page = await pageOf(server, server.admin, `/workflows/editor/${workflowId}`, PHONE);

    await see(page, `Drafted by an assistant ${name}`);
    await expectAccessible(page);
  });

  test('a task tells its starter who can decide, and what happens while nobody does', async () => {
    const patient = { ...refund(1), remind: '4h', escalate: { after: '1d', inbox: 'payments' } };
    const server = await startServer({ workflows: { refund: flow([patient]) } });
    const starter = await server.person();
    const { id } = await server.run('refund', 1, { by: starter });
    const page = await pageOf(server, starter, `/inbox?run=${id}`, PHONE);

    await see(page, 'Can decide: admin@example.com');
    await see(page, /open to Payments too. The next reminder is due/);
    await expectAccessible(page);
  });

  test('a large proposal is paged through by keyboard, which keeps its place', async () => {
    const server = await startServer({ sql: SHOP_SQL + MORE_ORDERS });
    const assistant = await server.admin.assistant();
    const writes = Array.from({ length: 1050 }, (_, at) => ({
      update: 'orders',
      id: 10 + at,
      set: { status: 'void' },
    }));
    const { url } = await assistant.call('proposeChange', { reason: 'Sample', writes });
    const page = await pageOf(server, server.admin, url.slice(server.url.length), PHONE);

    for (const name of ['Page through all 1,050 rows', 'Later rows', 'Earlier rows', 'Earlier rows']) {
      await page.getByRole('button', { name }).press('Enter');
      expect(await page.locator(':focus').innerText()).toBe(name);
    }
    await see(page, 'Rows 1 to 100 of 1,050');
  });
});
