import { expect, test } from 'vitest';
import { eraseValues } from '../../src/audit/erase.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { createDatabase, selectFrom } from '../data/databases.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { SHOP_SETTINGS, SHOP_SQL } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { DAY, decide, options, undo, written } from './undoing.ts';

onEachStore((start) => {
  test('a run is taken back once, without the later edits and the calls, and the log links the two', async () => {
    const server = await start(options);
    const run = await server.run('credit', 1);
    server.shop.exec("update customers set balance = balance + 100, status = 'closed' where id = 1");

    const filed = await undo(server.admin, { runId: run.id });
    expect(filed.body).toMatchObject({
      changes: [{ before: { balance: '209.50', visits: 1 }, after: { balance: '199.50', visits: 0 } }],
      conflicts: [
        {
          collectionName: 'customers',
          recordId: '1',
          field: 'status',
          written: 'credited',
          current: 'closed',
        },
      ],
      notUndone: [{ label: expect.stringContaining('greet') }],
    });
    expect(server.customer(1).visits).toBe(1);
    expect((await undo(server.admin, { runId: run.id })).body.approvalRequestId).toBe(
      filed.body.approvalRequestId,
    );
    expect((await undo(await server.person({ role: 'admin' }), { runId: run.id })).text).toContain(
      'is still open',
    );

    expect((await decide(server.admin, filed)).body.status).toBe('completed');
    expect(server.customer(1)).toMatchObject({ balance: 199.5, status: 'closed', visits: 0 });

    const originals = (await server.activity(`runId=${run.id}`)).filter(({ changes }) => changes).reverse();
    const link = { approvalRequestId: Number(filed.body.approvalRequestId), isOpen: false };
    expect(originals.map((entry) => entry.undo)).toEqual([link, link]);
    expect((await server.activity('type=write')).find(({ changes }) => changes).detail).toContain(
      `Undoes entries ${originals[0].id}, ${originals[1].id}`,
    );
    for (const target of [{ runId: run.id }, { activityId: originals[0].id }])
      expect((await undo(server.admin, target)).text).toContain('undone already');
  });

  test('a created row stays if its hidden field has been edited, before the request or while it waits', async () => {
    const server = await start();
    const entry = await written(
      server,
      [7, 8, 9].map((id) => ({ create: 'customers', set: { id, name: 'New Sample' } })),
    );
    server.shop.exec("update customers set password_hash = 'hash-of-new' where id = 7");
    const filed = await undo(server.admin, entry);
    expect(filed.body.conflicts).toMatchObject([{ recordId: '7', field: '(hidden fields)', current: null }]);

    server.shop.exec("update customers set password_hash = 'hash-of-new' where id = 8");
    expect((await decide(server.admin, filed)).status).toBe(409);
    expect((await decide(server.admin, filed, { revision: 1 })).body.status).toBe('completed');
    expect([7, 8, 9].map((id) => server.customer(id)?.id)).toEqual([7, 8, undefined]);
  });

  test('hidden fields return, are never in the open, and expire or are erased', async () => {
    const server = await start();
    const { admin } = server;
    const before = server.customer(3);
    const assistant = await admin.assistant();
    await assistant.call('delete', { collectionName: 'customers', recordIds: [3] });
    const filed = await undo(admin, { activityId: (await server.activity('type=write'))[0].id });
    const decided = await decide(admin, filed);

    expect(server.customer(3)).toEqual(before);
    for (const table of ['activity_values', 'run_steps', 'run_data', 'deleted_values'])
      expect(
        JSON.stringify(await server.inStore(`select * from ${table}`)) + filed.text + decided.text,
      ).not.toContain('hash-of');

    const deleted = await written(server, [{ delete: 'customers', id: 3 }]);
    server.advanceClock(31 * DAY);
    expect((await undo(admin, deleted)).text).toContain('have expired');
    await applyRetention(server.core);
    expect(await server.inStore('select name from deleted_values')).toEqual([]);

    server.shop.exec('delete from orders');
    const erased = await written(server, [{ delete: 'customers', id: 2 }]);
    const pending = await undo(admin, erased);
    await eraseValues(server.core, COMMAND_LINE, 'customers', '2');
    expect(await server.inStore('select name from deleted_values')).toEqual([]);
    expect((await decide(admin, pending)).text).toContain('erased');
    expect((await undo(admin, erased)).text).toContain('erased');
    expect(server.customer(2)).toBeUndefined();
  });
});

test('an edit made while the request waits is left alone too', async () => {
  const server = await startServer();
  const entry = await written(server, [{ update: 'customers', id: 1, set: { status: 'a', note: 'a' } }]);
  const filed = await undo(server.admin, entry);
  server.shop.exec("update customers set note = 'mine' where id = 1");

  expect((await decide(server.admin, filed)).status).toBe(409);
  expect((await decide(server.admin, filed, { revision: 1 })).body).toMatchObject({
    status: 'completed',
    undo: { conflicts: [{ field: 'note', written: 'a', current: 'mine' }] },
  });
  expect(server.customer(1)).toMatchObject({ status: 'pending', note: 'mine' });
});

test('a constraint refuses all of it and says why, and it can then be asked for again', async () => {
  const server = await startServer({ sql: `${SHOP_SQL}; create unique index names on customers (name)` });
  const entry = await written(server, [
    { delete: 'customers', id: 3 },
    { update: 'orders', id: 1, set: { status: 'void' } },
  ]);
  server.shop.exec("insert into customers (id, name) values (9, 'Cleo Sample')");

  expect((await decide(server.admin, await undo(server.admin, entry))).body).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('"name"'),
  });
  expect(server.shop.prepare('select status from orders where id = 1').get().status).toBe('void');

  server.shop.exec('delete from customers where id = 9');
  expect((await decide(server.admin, await undo(server.admin, entry))).body.status).toBe('completed');
});

test("a deleted row's children are not hung on another row that has taken its id", async () => {
  const server = await startServer();
  const entry = await written(server, [
    { delete: 'orders', id: 3 },
    { delete: 'customers', id: 2 },
    { delete: 'vouchers', id: '7' },
  ]);
  server.shop.exec("insert into customers (id, name) values (2, 'Stranger')");
  const { body } = await undo(server.admin, entry);

  expect(body.changes.map(({ collection }) => collection)).toEqual(['vouchers']);
  expect(body.conflicts).toContainEqual({
    collectionName: 'customers',
    recordId: '2',
    field: 'name',
    written: null,
    current: 'Stranger',
  });
});

test('an undo can itself be undone, with the links that returned', async () => {
  const server = await startServer({
    sql: `${SHOP_SQL}; create table uses (customer_id integer references customers on delete cascade, code text references vouchers);
      insert into uses values (3, '7')`,
  });
  const links = () => server.shop.prepare('select * from uses').all();
  await decide(
    server.admin,
    await undo(server.admin, await written(server, [{ delete: 'customers', id: 3 }])),
  );
  expect(links()).toHaveLength(1);

  await decide(
    server.admin,
    await undo(server.admin, { activityId: (await server.activity('type=write'))[0].id }),
  );
  expect([server.customer(3), links()]).toEqual([undefined, []]);
});

test.skipIf(!hasPostgres)(
  'a row returns with a key that the database draws, and its computed fields follow',
  async () => {
    const database = await createDatabase(
      'postgres',
      `create table items (id integer generated always as identity primary key, price integer, twice integer generated always as (price * 2) stored);
     insert into items (price) values (4), (5)`,
    );
    const server = await startServer({ settings: { database, collections: {} } });
    await decide(server.admin, await undo(server.admin, await written(server, [{ delete: 'items', id: 1 }])));

    expect(await selectFrom(database, 'select * from items where price = 4')).toEqual([
      { id: 1, price: 4, twice: 8 },
    ]);
  },
);

test('what cannot be undone is refused, with the reason', async () => {
  const server = await startServer(options);
  const run = await server.run('waiting', 1);
  const entries = await server.activity(`runId=${run.id}`);

  for (const [target, status] of [
    [{}, 400],
    [{ runId: run.id, activityId: 1 }, 400],
    [{ runId: run.id }, 409],
    [{ activityId: 999 }, 404],
    [{ activityId: entries.at(-1).id }, 422],
  ])
    expect((await undo(server.admin, target)).status).toBe(status);
  expect((await undo(await server.person({ role: 'admin' }), { activityId: entries[0].id })).status).toBe(
    404,
  );
});

test('masks hold in its conflicts, and a row returns with the fields that its asker does not see', async () => {
  const can = ['read', 'create', 'update', 'delete'];
  const server = await startServer({
    settings: {
      collections: { customers: { maskedFields: { note: {} } } },
      roles: {
        ...SHOP_SETTINGS.roles,
        admin: { collections: { '*': { can, reveal: ['note'] } } },
        narrow: { collections: { '*': { can }, customers: { can, hiddenFields: ['risk'] } } },
      },
    },
  });
  const narrow = await server.person({ role: 'narrow', level: 'manager' });
  const before = server.customer(3);
  const entry = await written(server, [
    { update: 'customers', id: 1, set: { note: 'secret one' } },
    { delete: 'customers', id: 3 },
  ]);
  server.shop.exec("update customers set note = 'secret two' where id = 1");
  const filed = await undo(narrow, entry);

  expect(filed.body.conflicts).toMatchObject([{ field: 'note', written: '••••', current: '••••' }]);
  expect(filed.text).not.toMatch(/secret|risk/);
  expect((await decide(narrow, filed)).status).toBe(403);
  expect((await decide(server.admin, filed)).status).toBe(409);
  expect((await decide(server.admin, filed, { revision: 1 })).body.status).toBe('completed');
  expect(server.customer(3)).toEqual(before);
});

test('a link that was made or removed directly is taken back', async () => {
  const server = await startServer({
    sql: `${SHOP_SQL}; create table uses (customer_id integer references customers, code text references vouchers, primary key (customer_id, code));
      insert into uses values (3, '7')`,
  });
  const assistant = await server.admin.assistant();
  const link = { collectionName: 'customers', relationName: 'vouchers', parentRecordId: 3 };

  for (const [tool, target] of [
    ['associate', { targetRecordId: '007' }],
    ['dissociate', { targetRecordIds: ['7'] }],
  ]) {
    await assistant.call(tool, { ...link, ...target });
    const [entry] = await server.activity('type=write');
    expect(entry.action).toBe(tool);
    await decide(server.admin, await undo(server.admin, { activityId: entry.id }));

    expect(server.shop.prepare('select * from uses').all()).toEqual([{ customer_id: 3, code: '7' }]);
  }
});

test('an increment is not taken from a later row under the same id', async () => {
  const server = await startServer();
  const entry = await written(server, [{ update: 'customers', id: 3, increment: { balance: 10 } }]);
  await written(server, [{ delete: 'customers', id: 3 }]);
  await written(server, [{ create: 'customers', set: { id: 3, name: 'Stranger', balance: 50 } }]);

  expect((await undo(server.admin, entry)).text).toContain('nothing left to undo');
});

test('an erasure reaches a record that an undo names only as a conflict', async () => {
  const server = await startServer();
  const entry = await written(server, [
    { update: 'orders', id: 1, set: { status: 'void' } },
    { update: 'customers', id: 3, set: { note: 'a' } },
  ]);
  server.shop.exec("update customers set note = 'personal' where id = 3");
  await decide(server.admin, await undo(server.admin, entry));
  const stored = async () => JSON.stringify(await server.inStore('select data from run_steps'));
  expect(await stored()).toContain('personal');

  await eraseValues(server.core, COMMAND_LINE, 'customers', '3');
  expect(await stored()).not.toContain('personal');
});
