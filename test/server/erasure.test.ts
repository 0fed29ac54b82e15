import { expect, test } from 'vitest';
import { sealNewEntries } from '../../src/audit/seal.ts';
import { verifyLog } from '../../src/audit/verify.ts';
import { countersign } from '../support/command.ts';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const MARK = 'Zebulon';
const ACTIONS = `export default [{ name: 'greet', collection: 'customers', run: ({ records }) => 'Hello ' + records[0].name }];`;
const data = (server, tool, input, by = server.admin) =>
  by.post(`/api/data/${tool}`, { collectionName: 'customers', ...input });

onEachStore((start, dialect) => {
  /** Each row of any table that holds the text, as "TABLE ID". */
  async function search(server, text) {
    const tables = await server.inStore(
      dialect === 'sqlite'
        ? "select name from sqlite_schema where type = 'table'"
        : "select table_name as name from information_schema.tables where table_schema not in ('pg_catalog', 'information_schema') and table_schema = current_schema()",
    );
    const found = [];
    for (const { name } of tables) {
      const rows = await server.inStore(`select * from "${name}"`);
      found.push(
        ...rows
          .filter((row) => Object.values(row).join().includes(text))
          .map(({ id }) => `${name} ${id ?? ''}`),
      );
    }

    return found;
  }

  test('after an erasure, no table holds a value of the record but what the command lists as kept', async () => {
    const greet = { id: 'greet', type: 'trigger-action', mode: 'auto', action: 'greet' };
    const heard = { id: 'heard', type: 'wait', event: 'heard', key: '${{ record.id }}' };
    const listing = { id: 'all', type: 'query', collection: 'customers' };
    const server = await start({
      files: { 'actions.mjs': ACTIONS },
      workflows: {
        own: flow(
          [
            { ...ASK, prompt: '${{ record.name }}' },
            heard,
            greet,
            { id: 'end', type: 'end', output: '${{ record.name }}' },
          ],
          { inputs: { text: {} } },
        ),
        other: flow([listing, VISIT]),
      },
    });
    const { admin } = server;
    await data(server, 'update', { recordId: 3, attributes: { name: MARK } });
    const run = await server.answer(await server.run('own', 3, { inputs: { text: MARK } }), {
      comment: `Spoke to ${MARK}`,
    });
    await admin.post('/api/webhooks/event/heard', { key: '3', data: { name: MARK } });
    expect((await server.settled(run.id)).summary.output).toBe(MARK);
    await server.run('other', 1);
    await admin.post('/api/actions/execute', {
      collectionName: 'customers',
      actionName: 'greet',
      recordIds: [3],
      idempotencyKey: 'once',
    });
    const proposal = {
      writes: [{ update: 'customers', id: 3, set: { note: MARK } }],
      reason: `${MARK} asked`,
    };
    const { approvalRequestId } = (await admin.post('/api/approvals', proposal)).body;
    await admin.post(`/api/approvals/${approvalRequestId}/decision`, { decision: 'approve' });
    const tablesOf = (rows) => [...new Set(rows.map((row) => row.split(' ')[0]))].sort();
    expect(tablesOf(await search(server, MARK))).toEqual([
      'action_calls',
      'activity',
      'activity_values',
      'approvals',
      'events',
      'run_data',
      'run_steps',
    ]);

    const { code, stdout } = await countersign(['audit', 'erase', 'customers', '3', '--dir', server.dir]);

    const kept = /sealed text.*: (.*)\./
      .exec(stdout)[1]
      .split(', ')
      .map((id) => `activity ${id}`);
    expect(code).toBe(0);
    expect(kept).toEqual(expect.arrayContaining(await search(server, MARK)));
    await sealNewEntries(server.core);
    expect((await verifyLog(server.core)).problem).toBeUndefined();
  });

  test('an erasure that matches nothing fails, and says so', async () => {
    const server = await start();
    await data(server, 'update', { recordId: 3, attributes: { name: MARK } });

    expect(await countersign(['audit', 'erase', 'Customers', '3', '--dir', server.dir])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Nothing in the store names'),
    });
  });

  test("verification names every bad entry, an outcome's own too, and one that has left a record's history", async () => {
    const server = await start();
    for (const recordId of [1, 2, 3]) await data(server, 'update', { recordId, attributes: { risk: 1 } });
    await data(server, 'associate', { relationName: 'orders', parentRecordId: 3, targetRecordId: 1 });
    await sealNewEntries(server.core);
    const [linked, third, second, first] = (await server.activity('type=write')).map(({ id }) => id);
    expect((await verifyLog(server.core)).problem).toBeUndefined();

    await server.inStore("update activity set label = 'other' where id = ?", first);
    await server.inStore("update activity set status = 'failed' where outcome_of = ?", second);
    await server.inStore("delete from activity_records where activity_id = ? and record_id = '3'", third);
    await server.inStore(
      "delete from activity_records where activity_id = ? and collection = 'orders'",
      linked,
    );

    expect(await verifyLog(server.core)).toMatchObject({
      entryId: first,
      entryIds: expect.arrayContaining([first, second, third, linked]),
    });
  });

  test('a new row gets neither the history, the runs nor the pending approvals of the one whose id it takes', async () => {
    const local = {
      collections: { customers: { ...SHOP_SETTINGS.roles.local.collections.customers, can: ['read'] } },
    };
    const server = await start({
      workflows: { visit: flow([VISIT]) },
      settings: { roles: { ...SHOP_SETTINGS.roles, local } },
    });
    const { admin } = server;
    await data(server, 'update', { recordId: 3, attributes: { note: MARK } });
    const { id: runId } = await server.run('visit', 3);
    const proposal = { writes: [{ update: 'customers', id: 3, set: { risk: 1 } }], reason: 'Sample' };
    const { approvalRequestId } = (await admin.post('/api/approvals', proposal)).body;
    await data(server, 'delete', { recordIds: [3] });
    const history = async (more = '') =>
      (await server.activity(`collectionName=customers&recordId=3&${more}`)).map(({ action }) => action);
    expect(await history()).toContain('update');

    server.shop.exec("insert into customers (id, name, country) values (3, 'Dev Sample', 'PT')");

    expect(await history()).toEqual([]);
    expect(await history('earlierRows=true')).toContain('update');
    expect((await admin.get('/api/runs?collectionName=customers&recordId=3')).body.items).toEqual([]);
    for (const revision of [0, 1])
      expect(
        (await admin.post(`/api/approvals/${approvalRequestId}/decision`, { decision: 'approve', revision }))
          .text,
      ).toContain('another has its id');

    const manager = await server.person({ level: 'manager', role: 'local', tags: { country: 'PT' } });
    expect((await manager.get('/api/activity?limit=200')).text).not.toContain(MARK);
    expect((await manager.get(`/api/runs/${runId}/detail`)).body.steps[0].isWithheld).toBe(true);
  });
});
