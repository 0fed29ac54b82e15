import type { RecordRef } from '../machine/readings.ts';
import { jsonRows, placeholders, type Sql } from './sql.ts';

/** PostgreSQL indexes no more than about 2,700 bytes. */
const MAX_INDEXED_LENGTH = 300;

interface Subjects {
  collectionName?: string | null;
  recordIds?: string[];
  changes?: { collection: string; recordId?: string; farEnds?: RecordRef[] }[];
}

/** Text that either store gives back as it was given: without NUL, and without half a surrogate pair. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}

export function indexed(name: string): string {
  return storable(name.slice(0, MAX_INDEXED_LENGTH));
}

/** The collection and id of each record whose Activity shows the entry. */
export function recordsNamedBy({ collectionName, recordIds = [], changes = [] }: Subjects): string[][] {
  const named = new Set(recordIds);

  return [
    ...recordIds.map((id) => [collectionName ?? '', id]),
    ...changes.flatMap(({ collection, recordId }) =>
      recordId === undefined || (collection === collectionName && named.has(recordId))
        ? []
        : [[collection, recordId]],
    ),
    ...changes.flatMap(({ farEnds = [] }) => farEnds).map(({ collection, id }) => [collection, id]),
  ].map((names) => names.map(indexed));
}

/** For the migration that files earlier entries. It takes a JSON list of `recordsNamedBy`'s rows. */
export function indexStatement(sql: Pick<Sql, 'dialect'>, entryId: string): string {
  return `insert into activity_records (collection, record_id, activity_id)
    select value ->> 0, value ->> 1, ${entryId} from ${jsonRows(sql)}
    where true on conflict do nothing`;
}

/** What is filed under these entries, each as JSON of its entry's id, its collection and its record's id. */
export async function listFilings(sql: Sql, entryIds: number[]): Promise<Set<string>> {
  const rows = await sql.all<{ activityId: number; collection: string; recordId: string }>(
    `select activity_id, collection, record_id from activity_records
     where activity_id in (${placeholders(entryIds.length)})`,
    ...entryIds,
  );

  return new Set(
    rows.map(({ activityId, collection, recordId }) => JSON.stringify([activityId, collection, recordId])),
  );
}
