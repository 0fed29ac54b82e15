import { latestOutcomeOf } from './activity.ts';
import { jsonRows, type Sql, type Transaction } from './sql.ts';

/** An entry of the activity log, and the approval request that takes it back. */
export interface Undo {
  entryId: number;
  requestId: number;
  isOpen: boolean;
}

/** Those that are open, were written, or may have been. The log says so, since it outlasts the request's run. */
export async function listUndos(sql: Sql, entryIds: number[]): Promise<Undo[]> {
  const isOpen = 'exists (select 1 from runs where runs.id = undos.run_id and ended_at is null)';
  const rows = await sql.all<{ entryId: number; requestId: number; isOpen: number }>(
    `select entry_id, request_id, case when ${isOpen} then 1 else 0 end as is_open from undos
     where entry_id in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)}) and (${isOpen} or exists (
       select 1 from activity entry where entry.run_id = undos.run_id and entry.status = 'pending' and 'failed' <> coalesce(
         (select status from activity where id = ${latestOutcomeOf('entry.id')}), '')))`,
    JSON.stringify(entryIds.map((id) => [id])),
  );

  return rows.map((row) => ({ ...row, isOpen: row.isOpen === 1 }));
}

/** Those that take back any of a run's writes. */
export async function listUndosOfRun(sql: Sql, runId: number): Promise<Undo[]> {
  const rows = await sql.all<{ entryId: number }>(
    'select entry_id from undos join activity on activity.id = entry_id where activity.run_id = ?',
    runId,
  );

  return rows.length > 0
    ? listUndos(
        sql,
        rows.map(({ entryId }) => entryId),
      )
    : [];
}

/** Takes the place of an undo that was rejected or has failed. */
export async function saveUndo(
  sql: Transaction,
  entryIds: number[],
  { runId, requestId }: { runId: number; requestId: number },
): Promise<void> {
  await sql.all(
    `insert into undos (entry_id, run_id, request_id)
     select cast(value ->> 0 as bigint), cast(? as bigint), cast(? as bigint) from ${jsonRows(sql)} where true
     on conflict (entry_id) do update set run_id = excluded.run_id, request_id = excluded.request_id`,
    runId,
    requestId,
    JSON.stringify(entryIds.map((id) => [id])),
  );
}

/** The run that an entry belongs to, be it an approval request. */
export async function findRunIdOfEntry(sql: Sql, entryId: number): Promise<number | undefined> {
  const [row] = await sql.all<{ runId: number | null }>('select run_id from activity where id = ?', entryId);

  return row?.runId ?? undefined;
}
