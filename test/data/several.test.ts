import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LastingOutage } from '../../src/data/failures.ts';
import { hasMariadb } from '../support/mariadb.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createTwoDatabases, RELATIONS, throughSwitch } from '../support/two-databases.ts';
import {
  createDatabase,
  EVERYTHING,
  edit,
  execute,
  idsOf,
  onEachEngine,
  open,
  selectFrom,
} from './databases.ts';

const CREDIT = {
  kind: 'update',
  collection: 'billing.invoices',
  id: '10',
  values: {},
  increments: { credit: 5 },
};
const RAISE = { kind: 'update', collection: 'customers', id: '1', values: { level: 2 } };

describe.skipIf(!hasPostgres || !hasMariadb).each([
  ['postgres', 'mysql'],
  ['mysql', 'sqlite'],
  ['sqlite', 'postgres'],
])('%s beside %s', (main, second) => {
  async function start(options = {}) {
    const urls = await createTwoDatabases(main, second);
    const database = await open(urls.shop, {
      databases: { billing: urls.billing },
      relations: RELATIONS,
      ...options,
    });

    return { ...urls, database, records: database.as(EVERYTHING) };
  }

  test('a relation to the other database is followed both ways, and not filtered through', async () => {
    const { records } = await start();
    const related = async (...path) => idsOf(await records.listRelated(...path, {}));
    const parent = { collection: 'customers', id: '1', relation: 'invoices' };
    const filters = { field: 'invoice:region', operator: 'Equal', value: 'EU' };

    expect(await related('orders', '1', 'invoice')).toEqual(['10']);
    expect(await related('orders', '2', 'invoice')).toEqual([]);
    expect(await related('orders', '3', 'invoice')).toEqual([]);
    expect(await related('billing.invoices', '10', 'orders')).toEqual(['1']);
    expect(await related('billing.invoices', '10', 'billing.payments')).toEqual(['1']);
    await expect(related('orders', '9', 'invoice')).rejects.toMatchObject({ code: 'not_found' });
    expect(await records.aggregate(parent, { measures: [{ operation: 'count' }] })).toEqual([1]);
    expect(
      (await records.list('orders', { fields: ['invoice:region'] })).records.map(({ values }) => values),
    ).toEqual([{ invoice: { region: 'EU' } }, { invoice: null }, { invoice: null }]);
    expect(idsOf(await records.list('orders', { search: 'Two', shouldSearchInRelation: true }))).toEqual([
      '3',
    ]);

    for (const refused of [
      () => records.list('orders', { filters }),
      () => records.list('orders', { filters: { field: 'invoice', operator: 'Has' } }),
      () => records.list('orders', { sort: { field: 'invoice:region', ascending: true } }),
      () =>
        records.groups('orders', {
          groupBy: [{ field: 'invoice:region' }],
          measures: [],
          timeZone: 'UTC',
          limit: 5,
        }),
      () => edit(records).associate('orders', '2', 'invoice', '20'),
    ])
      await expect(refused()).rejects.toThrow('leads to another database');
  });

  test('scopes, masks and hidden fields hold at both ends of such a relation', async () => {
    const { database } = await start({ hiddenFields: { 'billing.invoices': ['note'] } });
    const scopes = {
      'billing.invoices': { field: 'region', operator: 'Equal', value: 'EU' },
      orders: { field: 'id', operator: 'GreaterThan', value: 1 },
    };
    const maskOf = (_, field) => (field === 'iban' ? { keep: 4 } : undefined);
    const scoped = database.as({ can: () => true, scope: (name) => scopes[name], maskOf });
    const masked = database.as({ ...EVERYTHING, maskOf });

    expect((await scoped.listRelated('customers', '1', 'invoices', {})).records[0].values).toEqual({
      id: 10,
      customer_id: 1,
      region: 'EU',
      iban: '••••3000',
      credit: 0,
    });
    expect(idsOf(await scoped.listRelated('customers', '2', 'invoices', {}))).toEqual([]);
    await expect(scoped.listRelated('orders', '1', 'invoice', {})).rejects.toMatchObject({
      code: 'not_found',
    });
    expect((await masked.list('orders', { fields: ['invoice:iban'] })).records[0].values).toEqual({
      invoice: { iban: '••••3000' },
    });
    await expect(masked.list('orders', { fields: ['invoice:note'] })).rejects.toThrow('has no field');
  });

  test('a change is written to one database, once, with its receipt there', async () => {
    const { records, database, shop, billing, credit } = await start({ receipts: true });
    const receiptsIn = async (url) => (await selectFrom(url, 'select id from countersign_receipts')).length;

    await expect(records.apply({ writes: [RAISE, CREDIT] })).rejects.toThrow('different databases');
    await expect(records.foresee([RAISE, CREDIT])).rejects.toThrow('different databases');
    expect(await records.apply({ writes: [CREDIT], receipt: 'one' })).toMatchObject({ isReplay: false });
    expect(await records.apply({ writes: [CREDIT], receipt: 'one' })).toMatchObject({ isReplay: true });

    expect([await credit(), await receiptsIn(shop), await receiptsIn(billing)]).toEqual([5, 0, 1]);
    expect(await database.closeReceipt('one', 'billing.invoices')).toEqual({ newIds: [] });
    expect(
      (await records.foresee([{ kind: 'delete', collection: 'billing.invoices', id: '10' }])).changes,
    ).toMatchObject([{ collection: 'billing.invoices' }, { collection: 'billing.payments' }]);
  });

  test('what changes in the other database during a write does not look like its doing', async () => {
    const { records, shop } = await start();
    const watched = [{ collection: 'orders', ids: ['1'], fields: ['invoice_id'] }];
    const seen = [];
    const look = async (inside, isAfter) =>
      void seen.push([
        idsOf(await inside.listRelated('orders', '1', 'invoice', {})),
        await inside.stamps(watched, isAfter),
      ]);

    await records.apply(
      { writes: [CREDIT] },
      {
        before: (inside) => look(inside, false),
        announce: () => execute(shop, 'update orders set invoice_id = 20'),
        after: (inside) => look(inside, true),
      },
    );

    expect(seen[1]).toEqual(seen[0]);
    expect(await records.stamps(watched)).not.toEqual(seen[0][1]);
  });

  test('a rehearsal writes to both and keeps nothing, and a transaction writes to one', async () => {
    const { records, credit } = await start();
    const both = async (inside) => {
      await inside.apply({ writes: [RAISE] });
      await inside.apply({ writes: [CREDIT] });

      return [
        (await inside.get('customers', '1')).values.level,
        (await inside.get('billing.invoices', '10')).values.credit,
      ];
    };

    expect(await records.rehearse(both)).toEqual([2, 5]);
    await expect(records.transaction(both)).rejects.toThrow('one transaction for each');
    expect([(await records.get('customers', '1')).values.level, await credit()]).toEqual([1, 0]);

    await records.transaction(
      async (inside) => (await inside.get('customers', '1')) && inside.apply({ writes: [CREDIT] }),
    );
    expect(await credit()).toBe(5);
  });
});

onEachEngine((engine) => {
  const TABLES = `
    create table people (id integer primary key, code varchar(9) not null unique, name varchar(9));
    create table tags (id integer primary key);
    create table taggings (id $serial, person_id integer, tag_id integer);
    create table notes (id integer primary key, person_id integer, person_code varchar(9), legacy varchar(9));
    insert into people values (1, 'a', 'One'), (2, 'b', 'Two');
    insert into tags values (7);
    insert into notes values (1, 1, 'b', '2');`;
  const start = async (relations) => open(await createDatabase(engine, TABLES), { relations });

  test("a declared relation works like a foreign key's", async () => {
    const database = await start({
      notes: {
        author: { to: 'people', by: ['person_id'], inverse: 'written' },
        reader: { to: 'people', by: ['person_code'], references: ['code'] },
        former: { to: 'people', by: ['legacy'], inverse: 'former_notes' },
      },
      taggings: { person: { to: 'people', by: ['person_id'] }, tag: { to: 'tags', by: ['tag_id'] } },
    });
    const records = database.as(EVERYTHING);
    const matching = async (collection, field, value) =>
      idsOf(await records.list(collection, { filters: { field, operator: 'Equal', value } }));
    await edit(records).associate('people', '2', 'tags', '7');

    expect(
      records
        .describe('people')
        .relations.map(({ name }) => name)
        .sort(),
    ).toEqual(['former_notes', 'notes', 'taggings', 'tags', 'written']);
    expect(await matching('notes', 'author:name', 'One')).toEqual(['1']);
    expect(await matching('notes', 'reader:name', 'Two')).toEqual(['1']);
    expect(await matching('people', 'tags:id', 7)).toEqual(['2']);
    expect(idsOf(await records.listRelated('notes', '1', 'former', {}))).toEqual(['2']);
    await expect(matching('notes', 'former:name', 'Two')).rejects.toThrow('different types');
  });

  test('a declared relation that does not fit is left out, with its cause', async () => {
    const database = await start({
      notes: {
        a: { to: 'peple', by: ['person_id'] },
        b: { to: 'people', by: ['personid'] },
        c: { to: 'people', by: ['person_id', 'id'] },
        d: { to: 'people', by: ['person_code'], references: ['name'] },
        e: { to: 'people', by: ['person_id'], inverse: 'name' },
        legacy: { to: 'people', by: ['person_id'] },
      },
    });

    expect(database.as(EVERYTHING).describe('notes').relations).toEqual([]);
    expect(database.catalog().unfitRelations.map(({ key }) => key)).toEqual([
      'to',
      'by',
      'by',
      'references',
      'inverse',
      undefined,
    ]);
  });

  test('`key` overrides the key that was found, and the table stays writable if that key is unique', async () => {
    const url = await createDatabase(
      engine,
      `create table codes (a varchar(9) not null unique, b varchar(9) not null unique, note varchar(9));
       create table items (id $serial, sku varchar(9) not null unique, name varchar(9));
       create table parts (id $serial, item_id integer, foreign key (item_id) references items (id) on delete cascade);
       create table loose (id integer primary key, name varchar(9));
       insert into codes values ('a1', 'b1', null);`,
    );
    const records = (await open(url, { keys: { codes: ['b'], items: ['sku'], loose: ['name'] } })).as(
      EVERYTHING,
    );

    expect((await edit(records).update('codes', 'b1', { a: 'a2' })).values.a).toBe('a2');
    expect(await edit(records).create('items', { sku: 'X' })).toMatchObject({ id: 'X', values: { id: 1 } });
    await edit(records).associate('parts', (await edit(records).create('parts', {})).id, 'item', 'X');
    expect(
      (await records.apply({ writes: [{ kind: 'delete', collection: 'items', id: 'X' }] })).changes,
    ).toMatchObject([{ recordId: 'X' }, { collection: 'parts', causedBy: { recordId: 'X' } }]);
    await expect(edit(records).create('loose', { id: 1, name: 'x' })).rejects.toThrow('is read-only');
  });
});

test.skipIf(!hasPostgres)('a database may not be called like a schema of the main one', async () => {
  const url = await createDatabase(
    'postgres',
    'create schema billing; create table billing.a (id integer primary key)',
  );
  const billing = await createDatabase('sqlite', 'create table b (id integer primary key)');

  await expect(open(url, { databases: { billing } })).rejects.toThrow('another name');
});

test.skipIf(!hasPostgres)(
  'nothing waits for a database that has long been down, and it is used as soon as it is back',
  async () => {
    const { shop, billing } = await createTwoDatabases('sqlite', 'postgres');
    const way = await throughSwitch(billing);
    const database = await open(shop, { databases: { billing: way.url } });
    const read = () => database.as(EVERYTHING).get('billing.invoices', '10');

    way.set('closed');
    await expect(database.refresh('billing')).rejects.toMatchObject({ code: 'unavailable' });
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 60_000);
    onTestFinished(() => clock.mockRestore());
    await expect(read()).rejects.toBeInstanceOf(LastingOutage);

    way.set('up');
    await expect.poll(read).toMatchObject({ id: '10' });
  },
);
