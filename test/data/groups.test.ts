import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { createDatabase, EVERYTHING, execute, idsOf, onEachEngine, open } from './databases.ts';
import { evaluate } from './filter-oracle.ts';
import { FRENCH_AGENT, openShop } from './shop.ts';

const ZONES = ['UTC', 'Europe/Paris', 'America/New_York', 'Asia/Kathmandu', 'Australia/Lord_Howe'];
const PERIODS = ['day', 'week', 'month', 'quarter', 'year'];
/** Midnights that end a year, a quarter and a week, and the days on which clocks change. */
const EDGES = ['2024-01-01', '2024-03-11', '2024-04-01', '2024-10-28', '1969-12-29', '2040-07-01'];
const LABELS = ['a', 'A', 'é', 'e'];

const moment = fc
  .tuple(fc.constantFrom(...EDGES), fc.integer({ min: -56, max: 56 }), fc.constantFrom(-1, 0))
  .map(([day, quarters, second]) =>
    new Date(Date.parse(day) + quarters * 900_000 + second * 1000).toISOString().slice(0, 19),
  );
const cents = fc.oneof(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -1e14, max: 1e14 }));
const SALES = fc
  .sample(
    fc.record({
      shop_id: fc.option(fc.integer({ min: 1, max: 4 })),
      label: fc.option(fc.constantFrom(...LABELS)),
      quantity: fc.option(fc.integer({ min: -3, max: 3 })),
      total: fc.option(cents.map((units) => new Decimal(units).div(100).toFixed(2))),
      moment: fc.option(moment),
    }),
    { seed: 1, numRuns: 150 },
  )
  .map((sale, index) => ({ id: index + 1, ...sale }));
const SHOPS = [1, 2, 3, 4].map((id) => ({
  id,
  label: ['north', 'south', 'north', null][id - 1],
  quantity: id,
}));

const literal = (value) => (typeof value === 'string' ? `'${value}'` : String(value));
const rowsOf = (rows) => rows.map((row) => `(${Object.values(row).map(literal)})`).join();
const SCRIPT = `
  create table shops (id integer primary key, label varchar(10), quantity integer);
  create table sales (id integer primary key, shop_id integer, label varchar(10), quantity integer,
    total decimal(15,2), moment $datetime, foreign key (shop_id) references shops (id));
  insert into shops values ${rowsOf(SHOPS)}; insert into sales values ${rowsOf(SALES)}`;

const byQuantity = fc.record({
  field: fc.constant('quantity'),
  operator: fc.constantFrom('GreaterThan', 'LessThan', 'NotEqual'),
  value: fc.integer({ min: -2, max: 3 }),
});
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const key = fc.oneof(
  fc.record({ field: fc.constantFrom('label', 'quantity', 'shop:label') }),
  fc.record({ field: fc.constant('moment'), period: fc.constantFrom(...PERIODS) }),
);
const MEASURES = [
  { operation: 'count' },
  { operation: 'sum', field: 'total' },
  { operation: 'avg', field: 'total' },
  { operation: 'max', field: 'quantity' },
  { operation: 'sum', field: 'shop:quantity' },
];

const calendars = Object.fromEntries(
  ZONES.map((timeZone) => [timeZone, new Intl.DateTimeFormat('sv', { timeZone })]),
);

function firstDay(time, period, zone) {
  const date = new Date(calendars[zone].format(new Date(`${time}Z`)));
  const isFirst = {
    day: () => true,
    week: () => date.getUTCDay() === 1,
    month: () => date.getUTCDate() === 1,
    quarter: () => date.getUTCDate() === 1 && date.getUTCMonth() % 3 === 0,
    year: () => date.getUTCDate() === 1 && date.getUTCMonth() === 0,
  }[period];
  while (!isFirst()) date.setUTCDate(date.getUTCDate() - 1);

  return date.toISOString().slice(0, 10);
}

function computed({ groupBy, timeZone, filters }, scopes) {
  const passes = (filter, row) => !filter || evaluate(filter, row);
  const groups = new Map(groupBy.length === 0 ? [['[]', []]] : []);

  for (const sale of SALES.filter((row) => passes(filters, row) && passes(scopes.sales, row))) {
    const shop = SHOPS.find((each) => each.id === sale.shop_id && passes(scopes.shops, each));
    const row = { ...sale, 'shop:label': shop?.label ?? null, 'shop:quantity': shop?.quantity ?? null };
    const name = JSON.stringify(
      groupBy.map(({ field, period }) =>
        period && row[field] ? firstDay(row[field], period, timeZone) : row[field],
      ),
    );
    groups.set(name, [...(groups.get(name) ?? []), row]);
  }

  return [...groups].map(([name, rows]) => {
    const present = (field) => rows.map((row) => row[field]).filter((value) => value !== null);
    const [totals, quantities] = [present('total'), present('quantity')];
    const Exact = Decimal.clone({ precision: 34 });
    const sum = Exact.sum(0, ...totals);

    return {
      group: JSON.parse(name),
      values: [
        rows.length,
        totals.length ? sum.toFixed(2) : 0,
        totals.length ? sum.div(totals.length).toDecimalPlaces(6).toFixed() : null,
        quantities.length ? Math.max(...quantities) : null,
        present('shop:quantity').reduce((one, other) => one + other, 0),
      ],
    };
  });
}

const inOneOrder = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const QUERY = { measures: [{ operation: 'count' }], groupBy: [], timeZone: 'UTC', limit: 1000 };

onEachEngine((engine) => {
  let sales;
  let shop;

  beforeAll(async () => {
    sales = await open(await createDatabase(engine, SCRIPT));
    shop = (await openShop(engine)).database;
  });

  test('figures equal a plain computation over random rows, filters and scopes', async () => {
    const query = fc.record({
      groupBy: fc.array(key, { maxLength: 2 }),
      timeZone: fc.constantFrom(...ZONES),
      filters: maybe(byQuantity),
    });
    const scopes = fc.record({ sales: maybe(byQuantity), shops: maybe(byQuantity) });

    await fc.assert(
      fc.asyncProperty(query, scopes, async (asked, scope) => {
        const records = sales.as({ can: () => true, scope: (name) => scope[name] });
        const found = await records.groups('sales', { ...QUERY, ...asked, measures: MEASURES });

        expect(inOneOrder(found)).toEqual(inOneOrder(computed(asked, scope)));
      }),
      { seed: 7, numRuns: 120 },
    );
  });

  test('groups come in order, with NULL last, or ranked by a figure', async () => {
    const groupBy = [{ field: 'quantity' }];
    const query = { ...QUERY, groupBy, measures: MEASURES };
    const records = sales.as(EVERYTHING);
    expect((await records.groups('sales', query)).flatMap(({ group }) => group)).toEqual([
      -3,
      -2,
      -1,
      0,
      1,
      2,
      3,
      null,
    ]);

    for (const index of [1, 2]) {
      const ranked = computed(query, {}).sort((one, other) => other.values[index] - one.values[index]);
      const sort = { by: 'value', index, ascending: false };
      expect(await records.groups('sales', { ...query, sort, limit: 3 })).toEqual(ranked.slice(0, 3));
    }
  });

  test('an instant and a date fall in the right period, and a sum is of the values as shown', async () => {
    const instant = { sqlite: 'datetime', postgres: 'timestamptz', mysql: 'timestamp null' }[engine];
    const url = await createDatabase(
      engine,
      `create table visits (id $serial, at ${instant}, day date, fee decimal(10,2))`,
    );
    const at = engine === 'mysql' ? 'from_unixtime(1711927800)' : "'2024-03-31T23:30:00Z'";
    await execute(
      url,
      `insert into visits (at, day, fee) values (${at}, '2024-04-01', 1.005), (${at}, '2024-04-01', 0.1)`,
    );
    const records = (await open(url)).as(EVERYTHING);
    const groupBy = ['at', 'day'].map((field) => ({ field, period: 'quarter' }));
    const measures = [{ operation: 'sum', field: 'fee' }];
    const inZone = (timeZone) => records.groups('visits', { ...QUERY, groupBy, measures, timeZone });

    expect(await inZone('europe/paris')).toEqual([{ group: ['2024-04-01', '2024-04-01'], values: ['1.11'] }]);
    expect(await inZone('America/Chicago')).toEqual([
      { group: ['2024-01-01', '2024-04-01'], values: ['1.11'] },
    ]);
  });

  test.each([
    [{ measures: [{ operation: 'max', field: 'customer:password_hash' }] }, 'has no field'],
    [{ groupBy: [{ field: 'customer:password_hash' }] }, 'has no field'],
    [{ groupBy: [{ field: 'customer:passport:code' }] }, 'has no relation'],
    [
      {
        filters: {
          field: 'customer',
          operator: 'Has',
          value: { field: 'password_hash', operator: 'Present' },
        },
      },
      'has no field',
    ],
    [{ filters: { field: 'customer:passport', operator: 'Has' } }, 'has no relation'],
    [{ filters: { field: 'customer', operator: 'Has', value: 1 } }, 'takes no value, or a filter'],
    [{ filters: { field: 'customer', operator: 'Present' } }, 'Has or HasNone'],
    [{ groupBy: [{ field: 'customer:tags:label' }] }, 'Aggregate "customer_tags" instead'],
    [{ groupBy: [{ field: 'note', period: 'month' }] }, 'is not a date'],
    [{ sort: { by: 'group', index: 0, ascending: true } }, 'groupBy has no item 0'],
  ])('%j is refused', async (query, cause) => {
    const refusal = await shop
      .as(FRENCH_AGENT)
      .groups('orders', { ...QUERY, ...query })
      .catch((error) => error);

    expect(refusal).toMatchObject({ code: 'invalid_input', message: expect.stringContaining(cause) });
    expect(refusal.message).not.toContain('secret');
  });

  test('a group shows no related record that is out of scope', async () => {
    const groupBy = [{ field: 'payer:name' }, { field: 'customer:referrer:name' }];

    expect(await shop.as(FRENCH_AGENT).groups('orders', { ...QUERY, groupBy })).toEqual([
      { group: ['Ana Silva', null], values: [1] },
      { group: [null, null], values: [2] },
    ]);
  });

  test('Has and HasNone test related records, under their scope', async () => {
    const ids = async (grants, collection, field, operator, value?) =>
      idsOf(await shop.as(grants).list(collection, { filters: { field, operator, value } }));
    const both = (note, total) => ({
      aggregator: 'And',
      conditions: [
        { field: 'note', operator: 'Equal', value: note },
        { field: 'total', operator: 'Equal', value: total },
      ],
    });
    const { name: orders } = shop
      .as(EVERYTHING)
      .describe('customers')
      .relations.find(({ name }) => /order.*customer/.test(name));

    expect(await ids(EVERYTHING, 'customers', 'tags', 'Has')).toEqual(['1', '2']);
    expect(await ids(EVERYTHING, 'tags', 'customers', 'HasNone')).toEqual(['2']);
    expect(await ids(EVERYTHING, 'customers', orders, 'Has', both('gift', 20))).toEqual(['1']);
    expect(await ids(EVERYTHING, 'customers', orders, 'HasNone', both('gift', 10))).toEqual(['1', '2', '3']);
    expect(await ids(EVERYTHING, 'orders', 'payer:tags', 'HasNone')).toEqual(['4']);
    expect(await ids(EVERYTHING, 'tags', `customers:${orders}:note`, 'Equal', 'gift')).toEqual(['1']);

    const american = { field: 'country', operator: 'Equal', value: 'US' };
    expect(await ids(EVERYTHING, 'tags', 'customers', 'Has', american)).toEqual(['1']);
    expect(await ids(FRENCH_AGENT, 'tags', 'customers', 'Has', american)).toEqual([]);
    expect(await ids(FRENCH_AGENT, 'orders', 'payer', 'HasNone')).toEqual(['2', '4']);
  });

  test('a scope that says HasNone of a missing value grants nothing', async () => {
    const scope = {
      field: 'customers',
      operator: 'HasNone',
      value: { field: 'country', operator: 'Equal', value: null },
    };

    expect(
      idsOf(
        await shop
          .as({ can: () => true, scope: (name) => (name === 'tags' ? scope : undefined) })
          .list('tags', {}),
      ),
    ).toEqual([]);
  });
});
