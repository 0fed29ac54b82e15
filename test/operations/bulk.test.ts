import { expect, test } from 'vitest';
import { countersignAlone } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, SHOP_SQL, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const RUNS = Number(process.env.BULK_RUNS ?? 60);
const OUTAGE = `create trigger outage before update of visits on customers begin select raise(abort, 'down'); end;`;

const bulk = async (person, action, filter, rest = {}) =>
  (await person.post('/api/runs/bulk', { action, filter, ...rest })).body;

async function afterOutage(start, count) {
  const server = await start({
    workflows: { visit: flow([VISIT]), ask: flow([ASK]) },
    settings: { limits: { ...SHOP_SETTINGS.limits, activeRunsPerUser: 10_000 } },
    sql: `${SHOP_SQL} ${OUTAGE} with recursive n (i) as (select 4 union all select i + 1 from n where i < ${count})
      insert into customers (id, name) select i, 'Sample ' || i from n where i <= ${count};`,
  });
  for (let first = 1; first <= count; first += 20) {
    const ids = Array.from({ length: Math.min(20, count - first + 1) }, (_, index) => first + index);
    await Promise.all(ids.map((id) => server.run('visit', id)));
  }
  server.shop.exec('drop trigger outage');

  return server;
}

onEachStore((start) => {
  test('failed runs are retried with one call, each write once, while other work goes on', async () => {
    const server = await afterOutage(start, RUNS);
    const visits = () =>
      server.shop.prepare('select visits, count(*) as count from customers group by visits').all();
    const filter = { status: 'failed' };

    expect((await bulk(server.admin, 'retry', filter, { dryRun: true })).done).toHaveLength(RUNS);
    expect(await server.inStore("select id from runs where status <> 'failed'")).toEqual([]);

    const [one, other, meanwhile] = await Promise.all([
      bulk(server.admin, 'retry', filter),
      bulk(server.admin, 'retry', filter),
      server.run('ask', 1).then((run) => server.answer(run, { confirm: true })),
    ]);
    expect(meanwhile.runState).toBe('finished');
    expect(one.done.length + other.done.length).toBe(RUNS);

    await expect
      .poll(() => server.inStore('select id from runs where ended_at is null limit 1'), { timeout: 60_000 })
      .toEqual([]);
    expect(visits()).toEqual([{ visits: 1, count: RUNS }]);
    expect(await server.inStore("select count(*) as count from activity where action = 'retryStep'")).toEqual(
      [{ count: RUNS }],
    );
    expect(await bulk(server.admin, 'retry', filter)).toEqual({ done: [], refused: [] });
  });
});

test('it touches only runs that the caller could touch singly, and says why not', async () => {
  const server = await afterOutage(startServer, 3);
  const [{ id: portuguese }] = await server.inStore("select id from runs where record_id = '1'");
  const local = await server.person({ role: 'local', tags: { country: 'PT' } });
  const outsider = await server.person({ team: 'finance' });

  expect(await bulk(outsider, 'abort', {})).toEqual({ done: [], refused: [] });
  expect(await bulk(outsider, 'abort', { runIds: [1, 99] })).toEqual({
    done: [],
    refused: [1, 99].map((runId) => ({ runId, reason: 'There is no such run that you can see.' })),
  });
  expect(await bulk(local, 'abort', {}, { reason: 'Stale' })).toEqual({ done: [portuguese], refused: [] });
  expect((await bulk(local, 'retry', { runIds: [portuguese] })).refused[0].reason).toContain('it is aborted');

  for (const filter of [{ colour: 'red' }, { runIds: [1], status: 'failed' }, undefined])
    expect((await server.admin.post('/api/runs/bulk', { action: 'abort', filter })).status).toBe(400);
  expect(await server.inStore("select id from runs where status = 'failed'")).toHaveLength(2);
});

test('an unknown outcome is never retried in bulk', async () => {
  const server = await startServer({
    workflows: { pay: flow([{ id: 'pay', type: 'trigger-action', action: 'pay', mode: 'auto' }]) },
    files: {
      'actions.mjs': `export default [{ name: 'pay', collection: 'customers', async run() { throw new Error('Lost'); } }];`,
    },
  });
  const run = await server.run('pay', 1);

  expect(await bulk(server.admin, 'retry', { status: 'failed' })).toEqual({
    done: [],
    refused: [{ runId: run.id, reason: expect.stringContaining('unknown') }],
  });
});

test('parked runs move to a version that adds an approval, and each is asked for it', async () => {
  const server = await afterOutage(startServer, RUNS);
  server.writeWorkflow('visit', flow([{ ...VISIT, mode: 'confirm', approval: { inbox: 'payments' } }]));
  await server.restart();
  const inPayments = () => server.inStore("select run_id from waits where inbox = 'payments'");

  expect((await bulk(server.admin, 'move', { version: 1 }, { dryRun: true })).done).toHaveLength(RUNS);
  expect((await bulk(server.admin, 'move', { version: 1 })).done).toHaveLength(RUNS);
  await expect.poll(inPayments).toHaveLength(RUNS);
  expect(server.shop.prepare('select max(visits) as most from customers').get()).toEqual({ most: 0 });
  expect((await bulk(server.admin, 'move', { runIds: [1] })).refused[0].reason).toContain(
    'on the current version',
  );
});

test('the commands list, try and retry with the same filters', async () => {
  const server = await afterOutage(startServer, 3);
  const runs = (...args) =>
    countersignAlone(['runs', ...args, '--url', server.url], {
      env: { COUNTERSIGN_TOKEN: server.admin.token },
    });

  expect(JSON.parse((await runs('list', '--search', 'cleo', '--json')).stdout)).toMatchObject([
    { workflow: 'visit', record: '3', status: 'failed', step: 'visit' },
  ]);
  expect((await runs('abort')).stderr).toContain('at least one filter');
  expect((await runs('abort', '1', '2', '--dry-run')).stdout).toBe('2 runs would be aborted, 0 refused.\n');
  expect((await runs('retry', '--step-id', 'visit', '--started-by', 'me')).stdout).toBe(
    '3 runs retried, 0 refused.\n',
  );
});
