import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { toSafeError } from '../../src/errors.ts';
import { createDatabase, type Engine, onEachEngine } from '../data/databases.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const TABLE = `create table customers (id integer primary key, visits integer, note varchar(20));
  insert into customers values ${Array.from({ length: 50 }, (_, index) => `(${index + 1}, 0, null)`)};`;

/** Updates of record 1 are skipped. Deleting it is too, and deleting record 2 only marks it. */
const TRIGGERS: Record<Engine, string> = {
  sqlite: `create trigger skip before update on customers when old.id = 1 begin select raise(ignore); end;
    create trigger soften before delete on customers begin
      update customers set note = 'gone' where id = old.id; select raise(ignore); end;`,
  postgres: `create function skip() returns trigger language plpgsql as $$ begin
      return case when old.id = 1 then old else new end; end $$;
    create trigger skip before update on customers for each row execute function skip();
    create rule soften as on delete to customers do instead update customers set note = 'gone' where id = old.id;`,
  mysql: `create trigger skip before update on customers for each row
    set new.visits = if(old.id = 1, old.visits, new.visits);`,
};

const serveOn = (database: string, settings = {}) =>
  startServer({ workflows: { visit: flow([VISIT]) }, settings: { database, collections: {}, ...settings } });
const call = (server, tool: string, input: object) =>
  server.admin.post(`/api/data/${tool}`, { collectionName: 'customers', ...input });

onEachEngine((engine) => {
  test('a write that the database skipped is refused, and never logged as made', async () => {
    const server = await serveOn(await createDatabase(engine, TABLE + TRIGGERS[engine]));

    expect((await call(server, 'update', { recordId: 1, attributes: { visits: 5 } })).text).toContain(
      'skipped it',
    );
    expect((await server.run('visit', 1)).workflowHistory[0].context.error).toContain('skipped it');
    expect((await server.activity('recordId=1')).filter(({ action }) => action === 'update')).toMatchObject([
      { status: 'failed' },
      { status: 'failed' },
    ]);
  });

  test.skipIf(engine === 'mysql')('a soft delete is counted, and logged as what it is', async () => {
    const server = await serveOn(await createDatabase(engine, TABLE + TRIGGERS[engine]));

    expect((await call(server, 'delete', { recordIds: [1] })).text).toContain('skipped it');
    expect((await call(server, 'delete', { recordIds: [2] })).body).toEqual({ deletedCount: 1 });
    expect((await server.activity('recordId=2'))[0]).toMatchObject({
      status: 'completed',
      changes: [{ before: { note: null }, after: { note: 'gone' }, isSoftDelete: true }],
    });
  });
});

test.skipIf(!hasPostgres)('a write that a row policy skipped is refused', async () => {
  const role = `clerk_${process.pid}_${Date.now()}`;
  const url = new URL(
    await createDatabase(
      'postgres',
      `${TABLE} create role ${role} login; grant all on customers to ${role};
       alter table customers enable row level security; create policy reads on customers for select using (true);`,
    ),
  );
  url.username = role;
  const server = await serveOn(url.href, { receipts: false });

  expect((await call(server, 'update', { recordId: 1, attributes: { visits: 5 } })).text).toContain(
    'skipped it',
  );
  expect((await call(server, 'delete', { recordIds: [1] })).text).toContain('skipped it');
});

test.skipIf(!hasPostgres)(
  'writes that wait for locks hold up no other, and end as known failures',
  async () => {
    const database = await createDatabase('postgres', TABLE);
    const server = await serveOn(database, { limits: { querySeconds: 6, triggersPerMinute: 1000 } });
    const holder = new pg.Client(database);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query('begin; select 1 from customers where id <= 40 for update');

    let ended = 0;
    const waiting = Array.from({ length: 40 }, (_, index) =>
      server.run('visit', index + 1).finally(() => ended++),
    );
    await expect
      .poll(async () => (await server.activity()).filter(({ status }) => status === 'pending').length, {
        timeout: 5000,
      })
      .toBeGreaterThanOrEqual(20);

    expect((await call(server, 'update', { recordId: 50, attributes: { visits: 1 } })).status).toBe(200);
    expect((await server.run('visit', 49)).runState).toBe('finished');
    expect(ended).toBe(0);

    const contexts = (await Promise.all(waiting)).map(({ workflowHistory }) => workflowHistory[0].context);
    expect(contexts).toEqual(Array(40).fill({ error: expect.stringContaining('nothing was written') }));
  },
);

onEachStore((start) => {
  test.skipIf(!hasPostgres)(
    'forty writes that wait for locks are each made once when those end',
    async () => {
      const database = await createDatabase('postgres', TABLE);
      const server = await start({
        workflows: { visit: flow([VISIT]) },
        settings: { database, collections: {} },
      });
      const holder = new pg.Client(database);
      await holder.connect();
      onTestFinished(() => holder.end());
      await holder.query('begin; select 1 from customers where id <= 40 for update');

      const waiting = Array.from({ length: 40 }, (_, index) => server.run('visit', index + 1));
      const pending = async () => (await server.activity()).filter(({ status }) => status === 'pending');
      await expect.poll(pending, { timeout: 10_000 }).toHaveLength(40);
      expect((await server.run('visit', 49)).runState).toBe('finished');
      await holder.query('commit');

      expect((await Promise.all(waiting)).map(({ runState }) => runState)).toEqual(
        Array(40).fill('finished'),
      );
      expect((await holder.query('select distinct visits from customers where id <= 40')).rows).toEqual([
        { visits: 1 },
      ]);
    },
  );
});

test('a mistake in our own code is no outage', () => {
  const lost = new TypeError('fetch failed', { cause: new Error('ECONNRESET') });

  expect(
    [new TypeError('x is undefined'), new Error('closed'), lost].map((error) => toSafeError(error).code),
  ).toEqual(['internal', 'unavailable', 'unavailable']);
});
