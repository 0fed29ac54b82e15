import Database from 'better-sqlite3';
import { CountersignError } from '../errors.ts';
import { lock, migrateAtOnce } from './migrate.ts';
import { assertCopied, continueSequences, copyTable, quote, type Table, tablesOf } from './move-tables.ts';
import { connect, lockForOneServer, openStore } from './open.ts';
import { markRuntimesStopped } from './runtimes.ts';
import type { Sql, Transaction } from './sql.ts';

export interface Moved {
  tables: number;
  rows: number;
}

/** As `table.column`. */
async function columnsIn(target: Sql): Promise<string[]> {
  const rows = await target.all<{ name: string }>(
    `select relname || '.' || attname as name from pg_class join pg_attribute on attrelid = pg_class.oid
     where relnamespace = to_regnamespace('countersign') and relkind = 'r' and attnum > 0 and not attisdropped`,
  );

  return rows.map(({ name }) => name);
}

async function assertEmpty(target: Sql): Promise<void> {
  if ((await columnsIn(target)).length === 0) return;

  throw new CountersignError(
    'conflict',
    'That database is not empty: its schema "countersign" has tables. Nothing was changed. Choose a database that holds no store.',
  );
}

async function assertSameColumns(tables: Table[], target: Sql): Promise<void> {
  const found = tables.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column}`));
  const known = await columnsIn(target);
  const odd = [...found, ...known].find((name) => !found.includes(name) || !known.includes(name));
  if (odd === undefined) return;

  throw new CountersignError(
    'conflict',
    `The SQLite store ${found.includes(odd) ? 'has' : 'lacks'} the column ${odd}, unlike a store that Countersign made. Nothing was moved.`,
  );
}

async function copy(source: Database.Database, target: Transaction): Promise<Moved> {
  // Reading a large row can take longer than a server's transaction may be idle.
  await target.all("set local idle_in_transaction_session_timeout = '5min'");
  await target.all("set local bytea_output = 'hex'");
  await lock(target, 'migrations');
  await assertEmpty(target);
  await migrateAtOnce(target);

  const tables = tablesOf(source);
  const names = tables.map(({ name }) => quote(name)).join(', ');
  let rows = 0;
  await assertSameColumns(tables, target);
  // The migrations have written rows of their own.
  await target.all(`truncate ${names}`);

  for (const table of tables) {
    const tally = await copyTable(source, target, table);
    await assertCopied(target, table, tally);
    rows += tally.rows;
  }

  await continueSequences(source, target);
  await markRuntimesStopped(target);
  await target.all(`analyze ${names}`);

  return { tables: tables.length, rows };
}

/** The tables and their rows are one transaction, so a move that is interrupted leaves the target empty. */
async function copyInto(url: string, source: Database.Database): Promise<Moved> {
  // A lost connection also fails the statement that is waiting for it.
  const target = await connect({ dialect: 'postgres', url }, () => {});

  try {
    return await target.transaction((transaction) => copy(source, transaction));
  } catch (cause) {
    if (cause instanceof CountersignError) throw cause;
    throw new CountersignError('unavailable', 'The store could not be moved, and is as it was.', { cause });
  } finally {
    await target.close();
  }
}

/** No server can start on the source meanwhile, and no command can write to it. */
export async function moveStore(path: string, url: string): Promise<Moved> {
  const unlock = lockForOneServer(path, 'A server is using this store. Stop it, and then move the store.');
  let source: Database.Database | undefined;

  try {
    const upgraded = await openStore({ dialect: 'sqlite', path }, () => {});
    await upgraded.close();
    source = new Database(path);
    source.exec('begin immediate');

    return await copyInto(url, source);
  } finally {
    source?.close();
    unlock();
  }
}
