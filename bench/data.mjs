// node bench/data.mjs [rows = 1000000] [tables = 500], after `npm run build`.
// Compares a large table with one of a thousand rows, and times the start on a wide schema. All rows are sample data.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { openDatabase } from '../dist/data/open.js';
import { mariadbProgram, queryMariadb, startMariadb } from '../test/support/mariadb-server.mjs';
import { postgresProgram, queryPostgres, startPostgres } from '../test/support/postgres-server.mjs';

const [largeRows = 1_000_000, tableCount = 500] = process.argv.slice(2).map(Number);
const SMALL_ROWS = 1000;
const SAMPLES = 500;
const EVERYTHING = { can: () => true, scope: () => undefined };

function startSqlite() {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-bench-'));

  return { url: `sqlite:${join(dir, 'company.db')}`, stop: () => rmSync(dir, { recursive: true }) };
}

const ENGINES = [
  {
    name: 'SQLite',
    isInstalled: true,
    start: startSqlite,
    query: (url, text) => new Sqlite(url.slice('sqlite:'.length)).exec(text).close(),
    series: (count) =>
      `(with recursive s(n) as (select 1 union all select n + 1 from s where n < ${count}) select n from s) s`,
  },
  {
    name: 'PostgreSQL',
    isInstalled: postgresProgram,
    start: startPostgres,
    query: queryPostgres,
    series: (count) => `generate_series(1, ${count}) n`,
  },
  {
    name: 'MariaDB',
    isInstalled: mariadbProgram,
    async start() {
      const server = await startMariadb();
      await queryMariadb(server.url, 'create database company');

      return { ...server, url: new URL('company', server.url).href };
    },
    query: queryMariadb,
    series: (count) => `(select seq as n from seq_1_to_${count}) s`,
  },
];

function filledTable(engine, name, rows) {
  return `create table ${name} (id integer primary key, name varchar(40), total decimal(10,2));
    insert into ${name} select n, concat('Customer ', n), n % 1000 from ${engine.series(rows)};`;
}

function linkedTable(index) {
  const columns = Array.from({ length: 10 }, (_, column) => `field_${column} varchar(40)`);

  return `create table table_${index} (id integer primary key, ${columns}, parent_id integer,
    foreign key (parent_id) references table_${Math.max(0, index - 1)} (id));`;
}

async function milliseconds(work) {
  const start = performance.now();
  await work();

  return performance.now() - start;
}

/** The two tables take turns, so warming up favours neither. */
async function medians(work) {
  const times = { small: [], large: [] };

  for (let sample = 0; sample < SAMPLES; sample += 1) {
    times.small.push(await milliseconds(() => work('small', 1 + ((sample * 7919) % SMALL_ROWS))));
    times.large.push(await milliseconds(() => work('large', 1 + ((sample * 7919) % largeRows))));
  }

  return Object.values(times)
    .map((each) => each.sort((one, other) => one - other)[SAMPLES / 2].toFixed(3))
    .join(' / ');
}

async function measure(engine, url) {
  await engine.query(url, Array.from({ length: tableCount }, (_, index) => linkedTable(index)).join('\n'));
  await engine.query(url, filledTable(engine, 'small', SMALL_ROWS) + filledTable(engine, 'large', largeRows));

  const start = performance.now();
  const database = await openDatabase({
    url,
    dir: '.',
    hiddenFields: {},
    receipts: false,
    querySeconds: 30,
    warn: console.warn,
  });
  const startMs = performance.now() - start;
  const records = database.as(EVERYTHING);

  try {
    return {
      'start (ms)': Math.round(startMs),
      'unchanged refresh (ms)': Math.round(await milliseconds(() => database.refresh())),
      'by key (ms)': await medians((table, id) => records.get(table, String(id))),
      'first page (ms)': await medians((table) => records.list(table, {})),
    };
  } finally {
    await database.close();
  }
}

const results = {};

for (const engine of ENGINES.filter(({ isInstalled }) => isInstalled)) {
  const server = await engine.start();

  try {
    results[engine.name] = await measure(engine, server.url);
  } finally {
    await server.stop();
  }
}

console.log(
  `${tableCount} linked tables. Medians of ${SAMPLES} calls, on ${SMALL_ROWS} / ${largeRows} rows.`,
);
console.table(results);
