import { expect, test, vi } from 'vitest';
import { createDatabase, EVERYTHING, edit, execute, idsOf, onEachEngine, open } from './databases.ts';
import { openShop } from './shop.ts';

onEachEngine((engine) => {
  test('relations have predictable names', async () => {
    const { collections } = (await openShop(engine)).database.catalog();
    const relations = (name: string): string[] | undefined =>
      collections.get(name)?.relations.map((each) => `${each.name}: ${each.type} ${each.targetCollection}`);

    expect([...collections.keys()]).toEqual(['customer_tags', 'customers', 'orders', 'passports', 'tags']);
    expect(relations('orders')).toEqual(['customer: many-to-one customers', 'payer: many-to-one customers']);
    expect(relations('customers')).toEqual([
      'referrer: many-to-one customers',
      'customer_tags: one-to-many customer_tags',
      'customers: one-to-many customers',
      'orders_by_customer_id: one-to-many orders',
      'orders_by_payer_id: one-to-many orders',
      'passports: one-to-one passports',
      'tags: many-to-many tags',
    ]);
  });

  test('tables without a key and views are left out, with the reason', async () => {
    const url = await createDatabase(
      engine,
      `create table log (line text); create view recent as select * from log;
       create table tokens (token varchar(9) primary key); create table codes (code varchar(9) not null unique);`,
    );
    const warn = vi.fn();
    const catalog = (await open(url, { hiddenFields: { tokens: ['token', 'tokn'] }, warn })).catalog();

    expect([...catalog.collections.keys()]).toEqual(['codes']);
    expect(catalog.leftOut).toEqual([
      { name: 'log', reason: 'it has no primary key', needsKey: true },
      { name: 'recent', reason: 'it is a view', needsKey: true },
      { name: 'tokens', reason: 'a column of its key is hidden or cannot be read' },
    ]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('"tokens.tokn"')]]);
  });

  test('composite keys address exactly one row, and composite foreign keys are followed', async () => {
    const url = await createDatabase(
      engine,
      `create table slots (shelf varchar(9), place integer, item varchar(9), primary key (shelf, place));
       create table counts (id $serial, shelf varchar(9), place integer,
         foreign key (shelf, place) references slots (shelf, place));
       insert into slots values ('1', 1, 'a'), ('1', 2, 'b'), ('x|y\\', 1, 'c');
       insert into counts (shelf, place) values ('1', 2), ('x|y\\', 1);`,
    );
    const records = (await open(url)).as(EVERYTHING);
    await edit(records).update('slots', '1|2', { item: 'B' });
    const page = await records.list('slots', {});

    expect(page.records.map(({ id, values }) => `${id} ${values.item}`)).toEqual([
      '1|1 a',
      '1|2 B',
      'x\\|y\\\\|1 c',
    ]);
    expect(idsOf(await records.listRelated('slots', 'x\\|y\\\\|01', 'counts', {}))).toEqual(['2']);
    expect(await records.get('slots', '1')).toBeUndefined();
    expect(
      (
        await records.readable(
          'slots',
          Array.from({ length: 1200 }, (_, place) => `1|${place}`),
        )
      ).size,
    ).toBe(2);
  });

  test('awkward names are readable and writable', async () => {
    const url = await createDatabase(
      engine,
      `create table "Order Line" (
         "select" varchar(9) primary key, "Unit Price" integer, "a""b\`c" integer, "x:y.z?" integer, "Größe" integer)`,
    );
    const database = await open(url);
    const records = database.as(EVERYTHING);
    const values = { select: '007', 'Unit Price': 1, 'a"b`c': 2, 'x:y.z?': 3, Größe: 4 };
    await edit(records).create('Order Line', values);
    await edit(records).update('Order Line', '007', { 'Unit Price': 5 });
    const page = await records.list('Order Line', {
      filters: { field: 'x:y.z?', operator: 'Equal', value: 3 },
    });

    expect(page.records).toEqual([{ id: '007', values: { ...values, 'Unit Price': 5 } }]);
    expect(await records.get('Order Line', '7')).toBeUndefined();
    expect(database.canonicalId('Order Line', '007')).toBe('007');
  });

  test('two enums of one name keep their own labels', async () => {
    const script = {
      sqlite: `create table a (id $serial, status text check (status in ('on', 'it''s off')));
               create table b (id $serial, status text, check ("status" IN ('up')));`,
      postgres: `create schema x; create schema y;
                 create type x.status as enum ('on', 'it''s off'); create type y.status as enum ('up');
                 create table a (id $serial, status x.status); create table b (id $serial, status y.status);`,
      mysql: `create table a (id $serial, status enum('on', 'it''s off')); create table b (id $serial, status enum('up'));`,
    }[engine];
    const records = (await open(await createDatabase(engine, script))).as(EVERYTHING);
    await edit(records).create('a', { status: "it's off" });

    expect(records.describe('a').fields[1]).toMatchObject({ type: 'Enum', enumValues: ['on', "it's off"] });
    expect(records.describe('b').fields[1]).toMatchObject({ type: 'Enum', enumValues: ['up'] });
    expect(
      idsOf(
        await records.list('a', {
          search: 'OFF',
          filters: { field: 'status', operator: 'NotEqual', value: 'on' },
        }),
      ),
    ).toEqual(['1']);
    await expect(edit(records).create('b', { status: 'on' })).rejects.toThrow('takes one of up');
  });

  test('a generated column is read and never written', async () => {
    const script =
      'create table t (id $serial, n integer not null, twice integer generated always as (n * 2) stored)';
    const records = (await open(await createDatabase(engine, script))).as(EVERYTHING);

    expect(records.describe('t').fields).toMatchObject([
      { name: 'id', isPrimaryKey: true, isRequired: false },
      { name: 'n', isRequired: true, isReadOnly: false },
      { name: 'twice', isRequired: false, isReadOnly: true },
    ]);
    expect((await edit(records).create('t', { n: 4 })).values.twice).toBe(8);
    expect(() => records.prepareUpdate('t', { twice: 1 })).toThrow('computed by the database');
  });

  test('a changed schema is picked up by refresh, and by a read that meets it', async () => {
    const url = await createDatabase(
      engine,
      'create table t (id integer primary key, old text); insert into t values (1, null)',
    );
    const database = await open(url);
    const records = database.as(EVERYTHING);
    const unchanged = database.catalog();

    await database.refresh();
    expect(database.catalog()).toBe(unchanged);

    await execute(url, 'alter table t add column added integer; create table u (id integer primary key)');
    await database.refresh();
    expect([...database.catalog().collections.keys()]).toEqual(['t', 'u']);
    expect((await records.get('t', '1'))?.values).toEqual({ id: 1, old: null, added: null });

    await execute(url, 'alter table t drop column old');
    expect((await records.get('t', '1'))?.values).toEqual({ id: 1, added: null });
  });
});
