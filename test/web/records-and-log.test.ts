import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { countersign } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL } from '../support/shop.ts';

const SQL = `${SHOP_SQL}; create table notes (id integer primary key); alter table customers add column "__proto__" text default 'odd';
  with recursive n(i) as (select 4 union all select i + 1 from n where i < 30)
  insert into orders select i, 1, i, 'order' || i || 'x' from n`;

describe.skipIf(!hasChromium)('records and the log', () => {
  const { pageOf } = useChromium();

  test('a record has searchable related lists, any column, and follows an approval', async () => {
    const server = await startServer({ sql: SQL });
    const writes = JSON.parse('[{ "update": "customers", "id": 1, "set": { "__proto__": "rewritten" } }]');
    const { body: proposed } = await server.admin.post('/api/approvals', { writes, reason: 'Sample' });
    expect(JSON.stringify(proposed.changes[0].after)).toBe('{"__proto__":"rewritten"}');
    const page = await pageOf(server, await server.person(), '/records/customers/1');

    await see(page, /^odd$/);
    await press(page, 'Next');
    await see(page, 'Page 2 of 3');
    await page.getByLabel('Search Orders').fill('order29x');
    await see(page, 'order29x');
    await expectAccessible(page);

    const decided = await server.admin.post('/api/approvals/1/decision', { decision: 'approve' });
    expect(decided.text).toContain('"completed"');
    await see(page, /^rewritten$/);

    await page.goto(`${server.url}/records/notes`);
    await see(page, 'This collection is empty.');
  });

  test('the webhook sample names a record on which the workflow can start', async () => {
    const server = await startServer({ workflows: { ask: flow([ASK], { segments: ['unverified'] }) } });
    server.shop.exec("update customers set status = 'verified' where id = 1");

    await see(
      await pageOf(server, server.admin, `/workflows/${await server.idOf('ask')}`),
      '"record_id": "2"',
    );
  });

  test('an altered entry is marked, and one that is no JSON breaks neither the list nor the export', async () => {
    const server = await startServer();
    const assistant = await server.admin.assistant({ name: 'Desk Helper' });
    await assistant.call('update', {
      collectionName: 'customers',
      recordId: 1,
      attributes: { note: 'Sample' },
    });
    const [{ id }] = await server.activity('type=write');
    await server.inStore("update activity_values set changes = '{oops' where activity_id = ?", id);
    await server.inStore("update activity set label = 'did nothing' where id = 1");
    const page = await pageOf(server, server.admin, '/activity', { viewport: { width: 390, height: 844 } });

    await page.getByRole('link', { name: 'Show that entry' }).click();
    await expect
      .poll(() => page.locator('tbody tr').allInnerTexts())
      .toEqual([expect.stringMatching(/did nothing\s+Altered/)]);

    await page.goto(`${server.url}/activity`);
    await page.getByLabel("Assistant's name").fill('help');
    await expect
      .poll(() => page.locator('tbody tr').allInnerTexts())
      .toEqual([expect.stringMatching(/updated note via MCP\s+Altered.*Through Desk Helper/s)]);
    await Promise.all([page.waitForEvent('download'), press(page, 'Export CSV')]);
    expect((await countersign(['audit', 'export', '--dir', server.dir])).stdout).toContain('{oops');
  });
});
