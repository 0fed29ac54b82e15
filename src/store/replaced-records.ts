import type { Change } from '../definition/writes.ts';
import { type RecordRef, rowKeyOf } from '../machine/readings.ts';
import { readLists } from './activity-lists.ts';
import { indexed } from './activity-records.ts';
import { jsonRows, type Sql } from './sql.ts';

/** The log's word that a row was created or deleted. An id can have several of each. */
export interface Turnover extends RecordRef {
  isCreation: boolean;
  entryId: number;
  at: number;
  runId: number | null;
}

interface Row {
  id: number;
  createdAt: number;
  runId: number | null;
  action: string;
  collectionName: string;
  recordIds: string;
  changes: string | null;
}

/** Where the values have been erased, a plain creation or deletion still names its rows. */
function changesOf(row: Row): Change[] {
  const { changes, recordIds } = readLists(row);
  const side = { create: { after: {} }, delete: { before: {} } }[row.action];

  return (
    changes ??
    (side ? recordIds.map((recordId) => ({ collection: row.collectionName, recordId, ...side })) : [])
  );
}

/** Oldest first. */
export async function listTurnovers(sql: Sql, records: RecordRef[], since = 0): Promise<Turnover[]> {
  if (records.length === 0) return [];

  const rows = await sql.all<Row>(
    `select entry.id, entry.created_at, entry.run_id, entry.action, entry.collection_name, changes,
       coalesce(nullif(outcome.record_ids, '[]'), entry.record_ids) as record_ids
     from activity entry
     join activity outcome on outcome.outcome_of = entry.id and outcome.status = 'completed'
     left join activity_values on activity_id = case when outcome.changes_digest is null then entry.id else outcome.id end
     where entry.id in (
         select activity_id from ${jsonRows(sql)}
         join activity_records on record_id = value ->> 1 and collection = value ->> 0)
       and entry.action <> 'update' and entry.created_at > ? order by entry.id`,
    JSON.stringify(records.map(({ collection, id }) => [indexed(collection), indexed(id)])),
    since,
  );
  const wanted = new Set(records.map(rowKeyOf));

  return rows.flatMap((row) =>
    changesOf(row).flatMap(
      ({
        collection,
        recordId = row.action === 'create' ? readLists(row).recordIds[0] : '',
        before,
        after,
      }) => {
        const record = { collection, id: recordId ?? '' };
        if ((before && after) || !wanted.has(rowKeyOf(record))) return [];

        return { ...record, isCreation: !before, entryId: row.id, at: row.createdAt, runId: row.runId };
      },
    ),
  );
}

/** Those of the records that the log shows as deleted or created after that time, other than by this run. */
export async function listReplacedRecords(
  sql: Sql,
  records: RecordRef[],
  since: number,
  exceptRunId: number,
): Promise<RecordRef[]> {
  const turnovers = await listTurnovers(sql, records, since);
  const replaced = new Set(turnovers.filter(({ runId }) => runId !== exceptRunId).map(rowKeyOf));

  return records.filter((record) => replaced.has(rowKeyOf(record)));
}
