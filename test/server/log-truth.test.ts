import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { sealNewEntries } from '../../src/audit/seal.ts';
import { verifyLog } from '../../src/audit/verify.ts';
import { logPending } from '../../src/effects/journal.ts';
import { settleAbandonedEffects } from '../../src/effects/recovery.ts';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { countHit } from '../../src/store/rate-windows.ts';
import { countersign } from '../support/command.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';
import { breakLog, onEachStore } from '../support/stores.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { on, startWithActions } from '../tools/company.ts';

const DAY = 86_400_000;
const READ = { id: 'read', type: 'get-data' };
const COLUMNS = `created_at, label, action, type, status, channel, user_id, client, collection_name, record_ids,
  run_id, outcome_of, detail, changes_digest`;

const call = (server, tool: string, collectionName: string, input: object) =>
  server.admin.post(`/api/data/${tool}`, { collectionName, ...input });
const actionsOn = async (server, collection: string, id: number) =>
  (await server.activity(`type=write&collectionName=${collection}&recordId=${id}`)).map(
    ({ action }) => action,
  );

onEachStore((start) => {
  test("a record's Activity has its creation and its links, and erasing finds their values", async () => {
    const server = await start({
      sql: SHOP_SQL.replace('customer_id integer not null', 'customer_id integer'),
    });
    const link = { parentRecordId: 3, relationName: 'orders' };
    await call(server, 'create', 'orders', { attributes: { total: 77.77, status: 'open' } });
    await call(server, 'associate', 'customers', { ...link, targetRecordId: 4 });
    await call(server, 'dissociate', 'customers', { ...link, targetRecordIds: [4] });
    await call(server, 'associate', 'orders', {
      parentRecordId: 1,
      relationName: 'customer',
      targetRecordId: 2,
    });

    expect(await actionsOn(server, 'orders', 4)).toEqual(['dissociate', 'associate', 'create']);
    expect(await actionsOn(server, 'customers', 3)).toEqual(['dissociate', 'associate']);
    expect(await actionsOn(server, 'customers', 2)).toEqual(['associate']);
    expect((await server.activity('collectionName=orders&recordId=4')).at(-1).changes).toEqual([
      {
        collection: 'orders',
        recordId: '4',
        after: { id: 4, customer_id: null, total: '77.77', status: 'open' },
      },
    ]);

    await countersign(['audit', 'erase', 'orders', '4', '--dir', server.dir]);

    expect(await server.inStore('select changes from activity_values')).toEqual([
      { changes: expect.stringContaining('"recordId":"1"') },
    ]);
    expect((await verifyLog(server.core)).problem).toBeUndefined();
  });

  test('erasing reaches the ended runs that read the record, and names the active ones', async () => {
    const load = { id: 'load', type: 'load-related-record', relation: 'customer' };
    const server = await start({
      workflows: {
        own: flow([READ]),
        open: flow([READ, ASK]),
        other: flow([load], { collection: 'orders' }),
      },
    });
    const runs = [
      await server.run('own', 1),
      await server.run('other', 2),
      await server.run('other', 3),
      await server.run('open', 1),
    ];

    const { stdout } = await countersign(['audit', 'erase', 'customers', '1', '--dir', server.dir]);
    const holding = await server.inStore(
      "select distinct run_id from run_steps where data like '% Sample%' order by 1",
    );

    expect(holding.map(({ runId }) => runId)).toEqual([runs[2].id, runs[3].id]);
    expect(stdout).toMatch(new RegExp(`2 ended runs.*active.*: ${runs[3].id}\\.`, 's'));
  });

  test.each([
    ['made up', `(${COLUMNS}) select ${COLUMNS}`],
    ['copied', `(${COLUMNS}, proof) select ${COLUMNS}, proof`],
    ['copied and changed', `(${COLUMNS}, proof) select ${COLUMNS.replace('status', "'failed'")}, proof`],
  ])('audit verify reports an entry that was %s, sealed or not', async (_how, insert) => {
    const server = await start({ workflows: { visit: flow([VISIT]) } });
    await server.run('visit', 1);
    await server.core.activity.note(COMMAND_LINE, {
      action: 'odd',
      label: 'NUL \0 and half \ud83d of a pair',
    });
    expect((await verifyLog(server.core)).problem).toBeUndefined();

    const [{ id }] = await server.inStore(
      `insert into activity ${insert} from activity where outcome_of is not null returning id`,
    );
    const verdict = { entryId: id, problem: expect.stringContaining('not written by Countersign') };

    expect(await verifyLog(server.core)).toMatchObject(verdict);
    await sealNewEntries(server.core);
    expect(await verifyLog(server.core)).toMatchObject(verdict);
  });

  test('a short outage of the store loses no outcome', async () => {
    let mended: Promise<unknown>;
    async function run() {
      const mend = await breakLog(server, 'rejects');
      mended = sleep(300).then(mend);
    }
    const server = await startWithActions([{ name: 'pay', collection: 'customers', run }], {}, start);

    expect((await server.admin.post('/api/actions/execute', on('pay'))).status).toBe(200);
    await mended;
    expect((await server.activity('type=write'))[0]).toMatchObject({
      action: 'executeAction',
      status: 'completed',
    });
  });

  test('an entry that a crash left pending becomes unknown, and one under way does not', async () => {
    const server = await start();
    const announce = () => logPending(server.core, COMMAND_LINE, { action: 'update', label: 'updated' });
    await announce();
    server.advanceClock(600_000);
    await announce();

    await settleAbandonedEffects(server.core);

    expect((await server.activity()).slice(0, 2).map(({ status }) => status)).toEqual(['pending', 'unknown']);
  });

  test('retention removes error texts, then runs and entries, and the seal still verifies', async () => {
    const failing = { ...VISIT, set: { visits: '${{ int(record.name) }}' } };
    const server = await start({
      workflows: { fail: flow([failing]), open: flow([ASK]), visit: flow([VISIT]) },
      settings: { retention: { stepResultDays: 1, runDays: 10, activityDays: 10 } },
    });
    const [failed, open] = [await server.run('fail', 1), await server.run('open', 1)];
    const { error } = failed.workflowHistory[0].context;
    await server.admin.post(`/api/runs/${failed.id}/abort`);
    await sealNewEntries(server.core);
    const { checkpoint } = await verifyLog(server.core);

    server.advanceClock(2 * DAY);
    await applyRetention(server.core);
    expect((await server.settled(failed.id)).workflowHistory[0].context.error).not.toBe(error);

    server.advanceClock(9 * DAY);
    const recent = await server.run('visit', 2);
    await applyRetention(server.core);

    expect((await server.admin.get('/api/runs')).body.items.map(({ id }) => id)).toEqual([
      recent.id,
      open.id,
    ]);
    expect(await server.activity(`runId=${failed.id}`)).toEqual([]);
    expect(await actionsOn(server, 'customers', 2)).toContain('update');
    await sealNewEntries(server.core);
    expect((await verifyLog(server.core, checkpoint)).problem).toBeUndefined();

    await server.inStore(
      'delete from activity_seals where position = (select min(position) from activity_seals)',
    );
    expect((await verifyLog(server.core)).problem).toContain('seal');
  });

  test('retention does not remove an entry that was made to look old', async () => {
    const server = await start({ settings: { retention: { activityDays: 10 } } });
    await sealNewEntries(server.core);
    await server.inStore('update activity set created_at = 1');

    await expect(applyRetention(server.core)).rejects.toThrow('not pruned');
    expect((await verifyLog(server.core)).problem).toContain('edited');
  });

  test('a jump of the clock, ahead and back, keeps nobody from starting a run', async () => {
    const server = await start({
      workflows: { visit: flow([VISIT]) },
      settings: { limits: { triggersPerMinute: 1 } },
    });
    const path = `/api/workflow-orchestrator/mcp-workflows/${await server.idOf('visit')}/start`;
    const trigger = async (recordId: number) => (await server.admin.post(path, { recordId })).status;
    server.advanceClock(DAY);
    const accepted = await trigger(1);
    expect(await trigger(2)).toBe(429);

    server.advanceClock(-DAY);

    expect([await trigger(2), await trigger(3)]).toEqual([accepted, 429]);
  });

  test('a clock that is set back locks nobody out, and throttled sign-ins add no rows', async () => {
    const server = await start({ workflows: { visit: flow([VISIT]) } });
    const hit = (now: number) =>
      server.core.store.transaction((transaction) =>
        countHit(transaction, { name: 'test', limit: 1, windowMs: 60_000, what: 'hits' }, now),
      );
    await hit(365 * DAY);
    expect([await hit(0), (await hit(1))?.retryAfterSeconds]).toEqual([undefined, 60]);

    const signIn = (email: string) =>
      fetch(`${server.url}/api/session`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', origin: server.url, 'x-countersign-request': '1' },
        body: JSON.stringify({ email, password: 'not the password' }),
      });
    await signIn('first@example.com');
    await server.inStore('update rate_windows set hits = 100');
    const before = await server.inStore('select name from rate_windows');

    expect((await signIn('second@example.com')).status).toBe(429);
    expect(await server.inStore('select name from rate_windows')).toHaveLength(before.length);
  });
});

test('a restored backup hands out no run id again, however often it is restored', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK]) } });
  const file = join(server.dir, 'backup.db');
  await countersign(['backup', file, '--dir', server.dir]);
  const ids = [(await server.run('ask', 1)).id];

  for (const recordId of [2, 3]) {
    await server.stop();
    for (const suffix of ['', '-wal', '-shm'])
      rmSync(join(server.dir, `.countersign/store.db${suffix}`), { force: true });
    copyFileSync(file, join(server.dir, '.countersign/store.db'));
    await server.restart();
    ids.push((await server.run('ask', recordId)).id);
  }
  await server.restart();

  expect(new Set(ids).size).toBe(3);
  expect((await server.run('ask', 1)).id).toBe(ids[2] + 1);
});

test.skipIf(!hasPostgres)(
  'a PostgreSQL store whose tables were made anew, as from a dump, skips ahead',
  async () => {
    const server = await startServer({
      workflows: { ask: flow([ASK]) },
      settings: { store: await createPostgresStore() },
    });
    await server.restart();
    expect((await server.run('ask', 1)).id).toBe(1);

    await server.inStore('alter table marks rename to dumped');
    await server.inStore('create table marks (like dumped including all)');
    await server.inStore('insert into marks select * from dumped');
    await server.restart();

    expect((await server.run('ask', 2)).id).toBeGreaterThan(1_000_000);
  },
);
