// The benchmark's sample company, its workflow, and the floor that the workflow is measured against.
import { join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';
import { queryPostgres } from '../test/support/postgres-server.mjs';

export const ROWS = 2000;

const SCHEMA = `
  create table regions (id integer primary key, name text not null);
  create table customers (id integer primary key, region_id integer not null references regions (id), name text not null, visits integer not null);
  create table orders (id integer primary key, customer_id integer not null references customers (id), total integer not null, checks integer not null);
  create table lines (id integer primary key, order_id integer not null references orders (id), shipped integer not null);
  create index lines_by_order on lines (order_id);
  insert into regions values (1, 'North');
  with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${ROWS})
    insert into customers select n, 1, 'Customer ' || n, 0 from numbers;
  insert into orders select id, id, 100, 0 from customers;
  insert into lines select 3 * id - column1, id, 0 from orders, (values (0), (1), (2)) three;
`;
const FLOOR_STORE =
  'create table progress (run integer primary key, step integer not null, result text not null)';

export const WORKFLOW = {
  collection: 'orders',
  steps: [
    { id: 'order', type: 'get-data', fields: ['total', 'checks'] },
    { id: 'customer', type: 'load-related-record', relation: 'customer' },
    { id: 'region', type: 'load-related-record', on: 'customer', relation: 'region' },
    { id: 'check', type: 'update-data', mode: 'auto', set: { checks: '${{ steps.order.checks + 1 }}' } },
    {
      id: 'visit',
      type: 'update-data',
      mode: 'auto',
      on: 'customer',
      set: { visits: '${{ steps.customer.visits + 1 }}' },
    },
    { id: 'end', type: 'end' },
  ],
};

/** A query, an approval and a change of four rows, one of which a rule counts toward a budget. */
export const APPROVED_WORKFLOW = {
  collection: 'orders',
  steps: [
    { id: 'lines', type: 'query', relation: 'lines' },
    {
      id: 'approve',
      type: 'guideline',
      prompt: 'Ship ${{ steps.lines.count }} lines?',
      approval: { inbox: 'reviews' },
    },
    {
      id: 'ship',
      type: 'change',
      mode: 'auto',
      writes: [
        {
          update: 'lines',
          each: '${{ steps.lines.records }}',
          id: '${{ item.id }}',
          increment: { shipped: 1 },
        },
        { update: 'orders', id: '${{ record.id }}', increment: { checks: 1 } },
      ],
    },
    { id: 'end', type: 'end' },
  ],
};

export const BUDGET = {
  shipments: {
    on: { update: 'orders' },
    budget: { max: 1_000_000, per: '1d', by: 'user.id' },
    refuse: 'Too many.',
  },
};

function sqliteQueries(path, schema) {
  const database = new Database(path);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.exec(schema);
  const statements = new Map();

  return (text, ...values) => {
    if (!statements.has(text)) statements.set(text, database.prepare(text.replace(/\$\d/g, '?')));
    const statement = statements.get(text);

    return statement.reader ? statement.get(...values) : statement.run(...values);
  };
}

async function postgresQueries(url, schema) {
  await queryPostgres(url, schema);
  const pool = new pg.Pool({ connectionString: url, max: 10, allowExitOnIdle: true }).on('error', () => {});

  return async (text, ...values) => (await pool.query({ name: text.slice(0, 60), text, values })).rows[0];
}

let databases = 0;

export async function createDatabase(server) {
  const name = `load_${++databases}`;
  await queryPostgres(server.url, `create database ${name}`);

  return new URL(name, server.url).href;
}

/** The same five queries and one durable store commit for each, with no HTTP, checks or audit. */
function floorOn(company, store) {
  let runs = 0;

  return async (id) => {
    const run = ++runs;
    const commit = (step, result) =>
      store(
        'insert into progress values ($1, $2, $3) on conflict (run) do update set step = excluded.step, result = excluded.result',
        run,
        step,
        JSON.stringify(result ?? null),
      );

    const order = await company('select * from orders where id = $1', id);
    await commit(1, order);
    const customer = await company('select * from customers where id = $1', order.customer_id);
    await commit(2, customer);
    await commit(3, await company('select * from regions where id = $1', customer.region_id));
    await commit(4, await company('update orders set checks = $1 where id = $2', order.checks + 1, id));
    await commit(
      5,
      await company('update customers set visits = $1 where id = $2', customer.visits + 1, customer.id),
    );
  };
}

/** With a PostgreSQL server both the company's database and the store are on it; without, both are SQLite files. */
export async function createCompany(dir, postgres) {
  const database = postgres ? await createDatabase(postgres) : `sqlite:${join(dir, 'company.db')}`;
  const store = postgres && (await createDatabase(postgres));
  const query = postgres
    ? await postgresQueries(database, SCHEMA)
    : sqliteQueries(join(dir, 'company.db'), SCHEMA);
  const floorStore = postgres
    ? await postgresQueries(store, FLOOR_STORE)
    : sqliteQueries(join(dir, 'floor.db'), FLOOR_STORE);

  return { settings: { database, store }, query, floor: floorOn(query, floorStore) };
}
