import { findMark, setMark } from './marks.ts';
import { lock } from './migrate.ts';
import type { Sql, Store, Transaction } from './sql.ts';

/** The `user_version` of a copy that `backup` wrote, until it is first opened. */
export const BACKUP_VERSION = 1;

/** Links, answers and webhook replies out in the world name these by id. */
const TABLES_WITH_PUBLIC_IDS = ['runs', 'approvals'];
const EPOCH = Date.UTC(2025, 0, 1);
const LEAST_LEAP = 1_000_000;

/**
 * A restored store cannot know which ids were handed out after its backup. Ids are used more slowly than one a
 * millisecond, so the clock gives one beyond them all, even if the same backup is restored twice.
 */
export async function skipIdsIfRestored(store: Store): Promise<void> {
  if ((await standingOf(store)) === 'known') return;

  await store.transaction(async (transaction) => {
    await lock(transaction, 'migrations');

    if ((await standingOf(transaction)) === 'restored') {
      for (const table of TABLES_WITH_PUBLIC_IDS) await skipIds(transaction, table, Date.now() - EPOCH);
    }

    if (store.dialect === 'sqlite') await transaction.all('pragma user_version = 0');
    else await setMark(transaction, 'tables', await identityOfTables(transaction));
  });
}

async function standingOf(sql: Sql): Promise<'known' | 'new' | 'restored'> {
  if (sql.dialect === 'sqlite') {
    const [row] = await sql.all<{ userVersion: number }>('select user_version from pragma_user_version');

    return row?.userVersion === BACKUP_VERSION ? 'restored' : 'known';
  }

  const remembered = await findMark(sql, 'tables');
  if (remembered === undefined) return 'new';

  return remembered === (await identityOfTables(sql)) ? 'known' : 'restored';
}

/** Restoring a dump creates the tables anew, under other object ids. */
async function identityOfTables(sql: Sql): Promise<number> {
  const [row] = await sql.all<{ identity: number }>(
    `select cast(hashtext(string_agg(cast(oid as text), ' ' order by relname)) as bigint) as identity from pg_class
     where oid in (to_regclass('runs'), to_regclass('approvals'), to_regclass('users'), to_regclass('marks'))`,
  );

  return row?.identity ?? 0;
}

async function skipIds(sql: Transaction, table: string, byTheClock: number): Promise<void> {
  const [row] = await sql.all<{ id: number | null }>(`select max(id) as id from ${table}`);
  const lastUsed = Math.max((row?.id ?? 0) + LEAST_LEAP, byTheClock);

  if (sql.dialect === 'postgres') {
    await sql.all("select setval(pg_get_serial_sequence(?, 'id'), ?)", table, lastUsed);
  } else {
    await sql.all('delete from sqlite_sequence where name = ?', table);
    await sql.all('insert into sqlite_sequence (name, seq) values (?, cast(? as integer))', table, lastUsed);
  }
}
