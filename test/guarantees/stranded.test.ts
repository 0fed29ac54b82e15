import { expect, test } from 'vitest';
import { sendNotices } from '../../src/notices/send.ts';
import { reconcile } from '../../src/runtime/reconcile.ts';
import { CHARGE, startBilling } from '../steps/billing.ts';
import { countersign } from '../support/command.ts';
import { gate, listenOnLoopback } from '../support/loopback.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, SHOP_SQL, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { on, startWithActions, VISIT_ACTION } from '../tools/company.ts';

const PATIENT = { timeout: 20_000 };
const IN_PORTUGAL = { role: 'local', tags: { country: 'PT' } };
const limits = { ...SHOP_SETTINGS.limits, activeRunsPerUser: 10_000 };

const withCustomers = (count) => `${SHOP_SQL}
  with recursive numbers (n) as (select 4 union all select n + 1 from numbers where n < ${count})
  insert into customers (id, name, country) select n, 'Sample ' || n, 'FR' from numbers;`;

async function startOn(server, name, from, to) {
  const path = `/api/workflows/${await server.idOf(name)}/runs`;

  for (let first = from; first <= to; first += 50) {
    const ids = Array.from({ length: Math.min(50, to - first + 1) }, (_, index) => first + index);
    await Promise.all(ids.map((recordId) => server.admin.post(path, { recordId })));
  }
}

onEachStore((start) => {
  test('runs that hang in a connector hold up no others', async () => {
    const { billing, settings } = await startBilling();
    const released = gate();
    billing.onCall = () => released.opened;
    const workflows = { charge: flow([CHARGE]), visit: flow([VISIT]) };
    const server = await start({ workflows, sql: withCustomers(140), settings: { ...settings, limits } });

    await startOn(server, 'charge', 1, 140);
    await expect.poll(() => billing.calls.length, PATIENT).toBe(140);

    expect((await server.run('visit', 1)).runState).toBe('finished');
    released.open();
  });

  test("an inbox shows a scoped user's task that lies behind 700 that they may not see", async () => {
    const server = await start({
      workflows: { ask: flow([ASK]) },
      sql: withCustomers(701),
      settings: { limits },
    });
    await startOn(server, 'ask', 2, 701);
    const own = await server.run('ask', 1);
    const local = await server.person(IN_PORTUGAL);

    expect((await local.get('/api/inboxes/team:operations/runs?order=oldest')).body).toMatchObject({
      items: [{ id: own.id }],
      nextCursor: null,
    });
    expect((await local.get('/api/inboxes')).body.items.at(-1)).toMatchObject({ count: 1, hasMore: false });
  });
});

test.skipIf(!hasPostgres)('a run that is enqueued again keeps its place in the queue', async () => {
  const settings = { store: await createPostgresStore() };
  const server = await startServer({ workflows: { visit: flow([VISIT]) }, settings, runtime: false });
  for (const id of [1, 2]) await startOn(server, 'visit', id, id);

  await server.core.store.transaction((transaction) => server.core.queue.enqueue(transaction, 1));

  expect(await server.inStore('select key from countersign_jobs.jobs order by run_at')).toEqual([
    { key: '1' },
    { key: '2' },
  ]);
});

test.skipIf(!hasPostgres)('a backlog that has waited long is still taken oldest first', async () => {
  const server = await startServer({
    workflows: { visit: flow([VISIT]) },
    sql: `${withCustomers(250)}
      create table served (position integer primary key, id integer);
      create trigger serve after update on customers begin insert into served (id) values (new.id); end;`,
    settings: { store: await createPostgresStore(), limits },
    runtime: false,
  });
  await startOn(server, 'visit', 1, 250);
  server.advanceClock(60_000);
  await reconcile(server.core, 'another runtime', () => false);

  await server.restart({ runtime: true });

  const served = () => server.shop.prepare('select id from served order by position').pluck().all();
  await expect.poll(served, PATIENT).toHaveLength(250);
  expect(served()[0]).toBeLessThanOrEqual(100);
  expect(served().at(-1)).toBeGreaterThan(100);
});

test('a notify address that hangs holds up no other', async () => {
  const received = [];
  const hanging = await listenOnLoopback(() => {});
  const working = await listenOnLoopback((request, response) =>
    response.end(String(received.push(request.url))),
  );
  const escalate = (inbox) => flow([{ id: 'up', type: 'escalation', inbox }]);
  const server = await startServer({
    workflows: { slow: escalate('reviews'), quick: escalate('payments') },
    sql: withCustomers(150),
    settings: { limits, notify: { reviews: { url: hanging.url }, payments: { url: working.url } } },
  });
  await startOn(server, 'slow', 1, 150);
  await server.run('quick', 1);

  await sendNotices(server.core);

  await expect.poll(() => received, PATIENT).toHaveLength(1);
  const untried = await server.inStore("select id from outbox where inbox = 'reviews' and attempts = 0");
  expect(untried.length).toBeGreaterThan(100);
  hanging.close();
});

test('a run whose record was deleted can still be seen, declined and aborted', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK]) }, sql: withCustomers(5) });
  server.shop.exec("update customers set country = 'PT' where id = 5");
  const [colleague, local, stranger] = [
    await server.person(),
    await server.person(IN_PORTUGAL),
    await server.person(IN_PORTUGAL),
  ];
  const runs = [await server.run('ask', 4), await server.run('ask', 5, { by: local })];
  server.shop.exec('delete from customers where id > 3');

  expect((await colleague.get('/api/inboxes/team:operations/runs')).body.items).toHaveLength(2);
  expect((await stranger.get(`/api/runs/${runs[1].id}`)).status).toBe(404);
  expect((await server.answer(runs[0], { confirm: false }, colleague)).runState).toBe('aborted');
  expect((await local.post(`/api/runs/${runs[1].id}/abort`)).body.runState).toBe('aborted');
});

test('an approval request whose record was deleted can still be rejected', async () => {
  const server = await startWithActions([VISIT_ACTION]);
  const junior = await server.person({ role: 'junior' });
  const { approvalRequestId } = (await junior.post('/api/actions/execute', on('visit', [3]))).body;
  const decide = (decision) =>
    server.admin.post(`/api/approvals/${approvalRequestId}/decision`, { decision });
  server.shop.exec('delete from customers where id = 3');

  expect((await decide('approve')).status).toBe(422);
  expect((await decide('reject')).body.status).toBe('rejected');
});

test('a candidate that was deleted is no longer offered, and the others still are', async () => {
  const pick = { id: 'order', type: 'load-related-record', relation: 'orders' };
  const server = await startServer({ workflows: { pick: flow([pick]) } });
  const { id } = await server.run('pick', 1);
  server.shop.exec('delete from orders where id = 1');

  const run = await server.settled(id);
  expect(run.summary.question.options).toEqual(['2']);
  expect((await server.admin.post(`/api/runs/${id}/answer`, { stepIndex: 0, answer: '1' })).status).toBe(400);
  expect((await server.answer(run, { answer: '2' })).runState).toBe('finished');
});

onEachStore((start) => {
  test('runs and users of a renamed inbox, role or team are named, and can be moved', async () => {
    const server = await start({
      workflows: { up: flow([{ id: 'up', type: 'escalation', inbox: 'payments' }]) },
    });
    const clerk = await server.person({ role: 'reader', team: 'finance' });
    const run = await server.run('up', 1);
    const { reader, ...roles } = SHOP_SETTINGS.roles;
    server.writeSettings({
      roles: { ...roles, viewer: reader },
      teams: { operations: { inboxes: ['reviews'] }, money: { inboxes: ['refunds'] } },
    });
    server.writeWorkflow('up', flow([{ id: 'up', type: 'escalation', inbox: 'refunds' }]));
    await server.restart();
    const cli = (...args) => countersign([...args, '--dir', server.dir]);

    for (const said of [(await cli('check')).stdout, server.logs.map(({ msg }) => msg).join()]) {
      expect(said).toContain(`no inbox "payments", but run ${run.id} has it`);
      expect(said).toContain(`no role "reader", but user ${clerk.user.email} has it`);
      expect(said).toContain('countersign rename team "finance" NEW');
    }
    expect((await cli('rename', 'inbox', 'payments', 'refund')).stderr).toContain('Did you mean "refunds"?');

    for (const names of [
      ['inbox', 'payments', 'refunds'],
      ['role', 'reader', 'viewer'],
      ['team', 'finance', 'money'],
    ])
      await cli('rename', ...names);

    expect((await cli('check')).stdout).not.toContain('rename');
    expect((await server.answer(run, {}, clerk)).runState).toBe('finished');
  });
});
