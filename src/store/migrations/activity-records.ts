import { indexStatement, recordsNamedBy } from '../activity-records.ts';
import type { Transaction } from '../sql.ts';
import type { Migration } from './migration.ts';

const BATCH = 2000;

interface OldEntry {
  id: number;
  filedUnder: number;
  collectionName: string | null;
  recordIds: string;
  changes: string | null;
}

export const activityProofs: Migration = {
  name: 'activity-proofs',
  statements: ({ keyOnly }) => [
    'alter table activity add column proof text',
    'create table marks (name text primary key, value bigint not null)',
    "insert into marks select 'unproven-until', coalesce(max(id), 0) from activity",
    `create table activity_records (
      record_id text not null,
      collection text not null,
      activity_id bigint not null,
      primary key (record_id, collection, activity_id)
    ) ${keyOnly}`,
    'create index activity_records_by_entry on activity_records (activity_id)',
  ],
};

/** An entry that somebody has damaged is for `audit verify` to report, and must not stop the start. */
function recordsOf({ collectionName, recordIds, changes }: OldEntry): string[][] {
  try {
    return recordsNamedBy({
      collectionName,
      recordIds: JSON.parse(recordIds),
      changes: JSON.parse(changes ?? '[]'),
    });
  } catch {
    return [];
  }
}

async function convert(transaction: Transaction, lastId: number): Promise<number | undefined> {
  const entries = await transaction.all<OldEntry>(
    `select entry.id, coalesce(entry.outcome_of, entry.id) as filed_under, entry.record_ids,
       coalesce(entry.collection_name, (select collection_name from activity where id = entry.outcome_of)) as collection_name,
       (select changes from activity_values where activity_id = entry.id) as changes
     from activity entry where entry.id > ? order by entry.id limit ?`,
    lastId,
    BATCH,
  );
  const rows = entries.flatMap((entry) => recordsOf(entry).map((names) => [...names, entry.filedUnder]));
  await transaction.all(indexStatement(transaction, 'cast(value ->> 2 as bigint)'), JSON.stringify(rows));

  return entries.at(-1)?.id;
}

/** Files the entries that are there under their records. */
export const activityRecords: Migration = { name: 'activity-records', convert, statements: () => [] };
