import { readLists } from './activity-lists.ts';
import { indexed } from './activity-records.ts';
import type { Sql, Transaction } from './sql.ts';

/** An effect's files are kept apart from its hidden fields. */
export function nameOfFiles(keptAs: string): string {
  return `${keptAs}:files`;
}

/** A further try at the same effect takes the earlier one's place. */
export async function saveDeletedValues(
  sql: Transaction,
  name: string,
  sealed: Buffer,
  now: number,
): Promise<void> {
  await sql.all(
    `insert into deleted_values (name, sealed, kept_at) values (?, ?, ?)
     on conflict (name) do update set sealed = excluded.sealed, kept_at = excluded.kept_at`,
    name,
    sealed,
    now,
  );
}

export async function findDeletedValues(
  sql: Sql,
  name: string,
  keptSince: number,
): Promise<Buffer | undefined> {
  const [row] = await sql.all<{ sealed: Buffer }>(
    'select sealed from deleted_values where name = ? and kept_at >= ?',
    name,
    keptSince,
  );

  return row?.sealed;
}

/** Removes up to `limit` that were kept before `cutoff`, and says how many. */
export async function removeExpiredDeletedValues(
  sql: Transaction,
  cutoff: number,
  limit: number,
): Promise<number> {
  const rows = await sql.all(
    'delete from deleted_values where name in (select name from deleted_values where kept_at < ? limit ?) returning name',
    cutoff,
    limit,
  );

  return rows.length;
}

/** The values of the record's entries say what was kept, so this comes before they are erased. */
export async function removeDeletedValuesOfRecord(
  sql: Transaction,
  collection: string,
  recordId: string,
): Promise<void> {
  const rows = await sql.all<{ changes: string }>(
    `select changes from activity_values where changes like '%"keptAs"%'
       and activity_id in (select activity_id from activity_records where record_id = ? and collection = ?)`,
    indexed(recordId),
    indexed(collection),
  );

  for (const { changes } of rows) {
    const name = readLists({ recordIds: '[]', changes }).changes?.find(({ keptAs }) => keptAs)?.keptAs;
    if (name) await sql.all('delete from deleted_values where name in (?, ?)', name, nameOfFiles(name));
  }
}
