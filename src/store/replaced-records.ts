import type { Change } from '../definition/writes.ts';
import { type RecordRef, rowKeyOf } from '../machine/readings.ts';
import { indexed } from './activity-records.ts';
import { jsonRows, type Sql } from './sql.ts';

/** Those of the records that the log shows as deleted or created after that time, other than by this run. */
export async function listReplacedRecords(
  sql: Sql,
  records: RecordRef[],
  since: number,
  exceptRunId: number,
): Promise<RecordRef[]> {
  const entries = await sql.all<{ changes: string }>(
    `select changes from activity entry
     join activity outcome on outcome.outcome_of = entry.id and outcome.status = 'completed'
     join activity_values on activity_id = case when outcome.changes_digest is null then entry.id else outcome.id end
     where entry.id in (
         select activity_id from ${jsonRows(sql)}
         join activity_records on record_id = value ->> 1 and collection = value ->> 0)
       and entry.action <> 'update' and entry.created_at > ? and coalesce(entry.run_id, 0) <> ?`,
    JSON.stringify(records.map(({ collection, id }) => [indexed(collection), indexed(id)])),
    since,
    exceptRunId,
  );
  const replaced = new Set(
    entries
      .flatMap(({ changes }): Change[] => JSON.parse(changes))
      .flatMap(({ collection, recordId = '', before, after }) =>
        before && after ? [] : rowKeyOf({ collection, id: recordId }),
      ),
  );

  return records.filter((record) => replaced.has(rowKeyOf(record)));
}
