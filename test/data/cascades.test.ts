import { expect, test } from 'vitest';
import type { Written } from '../../src/data/change-set.ts';
import type { Grants } from '../../src/data/records.ts';
import { hasPostgres } from '../support/postgres.ts';
import { named, opening, refers, remove, SCHEMA, update } from './cascading.ts';
import { EVERYTHING, edit, execute, onEachEngine, selectFrom } from './databases.ts';

onEachEngine((engine) => {
  test('a deletion includes every row that goes along, in tables that are no collection too', async () => {
    const { write } = await opening(engine, SCHEMA, { hiddenFields: { payments: ['card', 'order_id'] } });
    const causedBy = { collection: 'orders', recordId: '1' };
    const remark = { collection: 'remarks', before: { order_id: 1, body: 'same' }, causedBy };

    expect((await write(remove(1))).slice(1)).toEqual([
      {
        collection: 'refunds',
        recordId: '1',
        before: { payment_id: 1 },
        after: { payment_id: null },
        causedBy: { collection: 'payments', recordId: '1' },
      },
      remark,
      remark,
      { collection: 'payments', recordId: '1', before: { id: 1, amount: '10.00' }, causedBy },
      { collection: 'payments', recordId: '2', before: { id: 2, amount: '20.00' }, causedBy },
      {
        collection: 'order_tags',
        recordId: '1|1',
        before: { order_id: 1, tag_id: 1 },
        causedBy,
        isLink: true,
      },
    ]);
  });

  test('writes are followed in their order, and an update of a referenced column is followed too', async () => {
    const { write } = await opening(engine);

    expect(named(await write(update('payments', 3, { order_id: 3 }), remove(2)))).toEqual([
      'update payments 3',
      'delete orders 2',
    ]);
    expect(await write(update('orders', 4, { note: 'x', code: 'D' }))).toHaveLength(1);
    expect((await write(update('orders', 4, { code: 'E' })))[1]).toMatchObject({
      before: { code: 'D' },
      after: { code: 'E' },
    });
    expect((await write(update('orders', 4, { code: 'F' }), remove(4)))[1]).toMatchObject({
      before: { code: 'E' },
      after: { code: null },
    });
    expect(named(await write(remove(3), remove(3, 'payments')))).toEqual([
      'delete orders 3',
      'delete payments 3',
      'update refunds 2',
      'delete order_tags 3|1',
    ]);
  });

  test('self-references, circles and composite keys give each row once', async () => {
    const { write, url } = await opening(
      engine,
      `create table nodes (site varchar(5), id integer, parent integer, primary key (site, id), ${refers('site, parent', 'nodes (site, id)')});
       insert into nodes values ('a', 1, null), ('b', 1, null); insert into nodes values ('a', 2, 1), ('b', 2, 1);
       insert into nodes values ('a', 3, 2); update nodes set parent = 3 where site = 'a' and id = 1`,
    );

    expect(named(await write(remove('a|1', 'nodes')))).toEqual([
      'delete nodes a|1',
      'delete nodes a|2',
      'delete nodes a|3',
    ]);
    expect(await selectFrom(url, 'select id from nodes')).toHaveLength(2);
  });

  test('a row that joins, leaves or changes after it was foreseen makes the set stale', async () => {
    const { writer, url } = await opening(engine);

    for (const interference of [
      'insert into payments (id, order_id) values (9, 1)',
      'update payments set amount = 99 where id = 2',
      'update payments set order_id = 2 where id = 9',
      'insert into refunds values (9, 2)',
      "insert into remarks values (1, 'same')",
    ]) {
      const { writes, changes } = await writer.foresee([remove(1)]);
      await execute(url, interference);

      expect(await writer.apply({ writes, foreseen: changes })).toEqual({ kind: 'stale' });
    }
  });

  test('a row that goes along takes the right to write it, unless it is a link', async () => {
    const { database, url } = await opening(engine);
    const ordersOnly: Grants = {
      can: (name, permission) => name === 'orders' || permission === 'read',
      scope: () => undefined,
    };
    const small = { field: 'amount', operator: 'LessThan', value: 25 } as const;
    const scoped: Grants = { can: () => true, scope: (name) => (name === 'payments' ? small : undefined) };
    const deleting = (grants: Grants, id: string) => edit(database.writingAs(grants)).delete('orders', [id]);

    await expect(deleting(ordersOnly, '2')).rejects.toMatchObject({ code: 'forbidden' });
    await expect(deleting(ordersOnly, '4')).rejects.toThrow('also update records of "labels"');
    await expect(deleting(scoped, '2')).rejects.toThrow(/^\D*scope\.$/);
    expect(await selectFrom(url, 'select id from payments')).toHaveLength(3);
    expect(await deleting(ordersOnly, '3')).toBe(1);
    expect(await deleting(scoped, '1')).toBe(1);
  });

  test('the triggers that fire are named, and their rows are counted where the database tells', async () => {
    const body = 'insert into trail (what) values (1); insert into trail (what) values (2);';
    const trigger = (name: string, event: string, text = body) =>
      engine === 'postgres'
        ? `create function ${name}() returns trigger language plpgsql as $$ begin ${text} return null; end $$;
           create trigger ${name} after ${event} for each row execute function ${name}()`
        : `create trigger ${name} after ${event} for each row begin ${text} end`;
    const { write, writer, database, url } = await opening(
      engine,
      `${SCHEMA}; create table trail (what integer); ${trigger('of_order', 'delete on orders')};
       ${trigger('of_payment', 'delete on payments')}; ${trigger('of_trail', 'insert on trail', 'delete from tags where id = 0;')}`,
    );
    const changes = await write(remove(2));

    expect(changes[0]?.triggers).toEqual(['of_order', 'of_trail']);
    expect(changes[0]?.changedByTriggers).toBe(engine === 'mysql' ? undefined : 4);
    // MySQL's foreign keys fire no triggers.
    expect(changes.at(-1)?.triggers).toEqual(engine === 'mysql' ? undefined : ['of_payment', 'of_trail']);

    const foreseen = await writer.foresee([update('orders', 3, { note: 'x' })]);
    await execute(url, trigger('added', 'update on orders'));
    await database.refresh();
    expect(
      await writer.apply({ writes: foreseen.writes, foreseen: foreseen.changes, receipt: undefined }),
    ).toEqual({ kind: 'stale' });
  });

  test.skipIf(engine === 'mysql')('SET DEFAULT shows the default', async () => {
    const { write } = await opening(
      engine,
      `create table orders (id integer primary key); insert into orders values (1), (7);
       create table notes (id integer primary key, order_id integer default 7 references orders on delete set default);
       insert into notes values (1, 1)`,
    );

    expect((await write(remove(1)))[1]?.after).toEqual({ order_id: 7 });
  });

  test.skipIf(engine === 'sqlite')('no row can join a set that is about to be written', async () => {
    const { writer, url } = await opening(engine);
    const impatient =
      engine === 'postgres' ? "set lock_timeout = '20ms'" : 'set innodb_lock_wait_timeout = 0';

    await edit(writer, async () => {
      for (const insert of ['payments (id, order_id) values (9, 1)', 'refunds values (9, 2)'])
        await expect(execute(url, `${impatient}; insert into ${insert}`)).rejects.toThrow(/lock/i);
    }).delete('orders', ['1']);
  });
});

test('a trigger that keeps the row keeps those that were to go along', async () => {
  const { writer } = await opening(
    'sqlite',
    `${SCHEMA}; create trigger soft before delete on orders
       begin update orders set note = 'gone' where id = old.id; select raise(ignore); end`,
  );

  expect(((await writer.apply({ writes: [remove(1)] })) as Written).changes).toMatchObject([
    { isSoftDelete: true },
  ]);
});

test.skipIf(!hasPostgres)(
  'on PostgreSQL, keys are followed through partitions, and not into heirs',
  async () => {
    const { write } = await opening(
      'postgres',
      `create table orders (id integer primary key) partition by range (id);
     create table orders_all partition of orders default;
     create table lines (id integer primary key, order_id integer) partition by range (id);
     create table lines_low partition of lines for values from (0) to (10);
     create table lines_high partition of lines default;
     alter table lines_low add ${refers('order_id', 'orders (id)')};
     create table notes (id integer primary key, order_id integer references orders on delete cascade);
     create table old_notes () inherits (notes);
     insert into orders values (1); insert into lines values (1, 1), (11, 1);
     insert into notes values (1, 1); insert into old_notes values (2, 1)`,
    );

    expect(named(await write(remove(1)))).toEqual(['delete orders 1', 'delete lines 1', 'delete notes 1']);
  },
);

test.skipIf(!hasPostgres)(
  'on PostgreSQL, an id that an inheriting table repeats writes neither row',
  async () => {
    const { database, url } = await opening(
      'postgres',
      `create table notes (id integer primary key, body text); create table old_notes () inherits (notes);
     insert into notes values (1, 'new'); insert into old_notes values (1, 'old'), (2, 'old')`,
      { receipts: true },
    );
    const scoped: Grants = {
      can: () => true,
      scope: () => ({ field: 'body', operator: 'NotEqual', value: 'old' }),
    };

    for (const grants of [EVERYTHING, scoped])
      for (const write of [update('notes', 1, { body: 'x' }), remove(1, 'notes')])
        await expect(database.writingAs(grants).apply({ writes: [write], receipt: 'r' })).rejects.toThrow(
          'Several rows',
        );

    await database.writingAs(EVERYTHING).apply({ writes: [update('notes', 2, { body: 'x' })] });
    expect(await selectFrom(url, "select id from notes where body <> 'x'")).toHaveLength(2);
  },
);
