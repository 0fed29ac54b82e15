import type { RecordRef } from '../machine/readings.ts';
import type { Entry } from '../machine/run.ts';
import type { StepData } from '../machine/step-data.ts';
import { placeholders, type Sql, type Transaction } from './sql.ts';
import { releaseUploads } from './uploads.ts';

const REMOVED_ERROR = 'The text of this error has been removed.';
const STEPS_PER_BATCH = 50;

/** Removes the inputs, files and step results of ended runs, and the errors and reasonings that can quote them. */
export async function deleteDataOfRuns(sql: Transaction, ids: number[]): Promise<void> {
  if (ids.length === 0) return;

  const among = `run_id in (${placeholders(ids.length)})`;
  await releaseUploads(sql, ids);
  await sql.all(`update approvals set reasoning = null where ${among}`, ...ids);
  await sql.all(`delete from run_data where ${among}`, ...ids);
  await sql.all(`update run_steps set data = null where ${among}`, ...ids);

  const failed = await sql.all<{ runId: number; entry: string }>(
    `select run_id, entry from run_steps where ${among} and entry like '%"error"%'`,
    ...ids,
  );

  for (const { runId, entry: text } of failed) {
    const entry: Entry = JSON.parse(text);
    if (entry.context.error === undefined) continue;

    await sql.all(
      'update run_steps set entry = ? where run_id = ? and step_index = ?',
      JSON.stringify({ ...entry, context: { ...entry.context, error: REMOVED_ERROR } }),
      runId,
      entry.stepIndex,
    );
  }
}

/** Does that for up to `limit` runs that ended before `cutoff`, and says for how many. */
export async function deleteDataOfEndedRuns(
  sql: Transaction,
  cutoff: number,
  limit: number,
): Promise<number> {
  const rows = await sql.all<{ id: number }>(
    'select id from run_data join runs on runs.id = run_id where ended_at < ? order by run_id limit ?',
    cutoff,
    limit,
  );
  await deleteDataOfRuns(
    sql,
    rows.map(({ id }) => id),
  );

  return rows.length;
}

/** Removes up to `limit` runs that ended before `cutoff`, and says how many. Their ids are not used again. */
export async function deleteEndedRuns(sql: Transaction, cutoff: number, limit: number): Promise<number> {
  const rows = await sql.all<{ id: number }>(
    'delete from runs where id in (select id from runs where ended_at < ? order by id limit ?) returning id',
    cutoff,
    limit,
  );
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return 0;

  await releaseUploads(sql, ids);
  for (const table of ['run_data', 'run_steps', 'waits', 'askings', 'notes', 'mcp_tasks', 'approvals']) {
    await sql.all(`delete from ${table} where run_id in (${placeholders(ids.length)})`, ...ids);
  }

  return ids.length;
}

function mentions(value: unknown, record: RecordRef): boolean {
  if (typeof value !== 'object' || value === null) return false;

  const { collection, collectionName, id, recordId } = value as Record<string, unknown>;

  return (
    ((collection ?? collectionName) === record.collection && (id ?? recordId) === record.id) ||
    Object.values(value).some((part) => mentions(part, record))
  );
}

/** The runs that still hold data, and are on the record or have a step that read or wrote it. */
export async function listRunsHolding(
  sql: Sql,
  record: RecordRef,
): Promise<{ id: number; hasEnded: boolean }[]> {
  type Row = { id: number; endedAt: number | null };

  const own = await sql.all<Row>(
    'select id, ended_at from runs join run_data on run_id = id where record_id = ? and collection = ?',
    record.id,
    record.collection,
  );
  const endings = new Map(own.map(({ id, endedAt }) => [id, endedAt]));

  for (let after = { id: 0, stepIndex: 0 }; ; ) {
    // The id's text only narrows the search. What counts is a reference to the record in the parsed data.
    const steps = await sql.all<Row & { stepIndex: number; data: string }>(
      `select id, ended_at, step_index, data from run_steps join runs on id = run_id
       where (run_id, step_index) > (?, ?) and replace(data, ?, '') <> data order by run_id, step_index limit ?`,
      after.id,
      after.stepIndex,
      JSON.stringify(record.id),
      STEPS_PER_BATCH,
    );
    for (const { id, endedAt, data } of steps)
      if (mentions(JSON.parse(data), record)) endings.set(id, endedAt);

    const last = steps.at(-1);
    if (!last) return [...endings].map(([id, endedAt]) => ({ id, hasEnded: endedAt !== null }));
    after = last;
  }
}

/** The events that these runs took, unless another waits for them. */
export async function deleteEventsOfRuns(sql: Transaction, ids: number[]): Promise<void> {
  const steps = await sql.all<{ data: string }>(
    `select data from run_steps where run_id in (${placeholders(ids.length)}) and data like '%"eventId"%'`,
    ...ids,
  );

  for (const { data } of steps) {
    const { eventId = 0 }: StepData = JSON.parse(data);
    await sql.all(
      `delete from events where digest = (select digest from events where id = ?)
       and not exists (select 1 from waits where event = digest)`,
      eventId,
    );
  }
}
