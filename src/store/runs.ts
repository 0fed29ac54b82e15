import { hasEnded, type Progress, statusOf } from '../machine/run.ts';
import type { RunData } from '../machine/step-data.ts';
import type { TriggerType } from '../vocabulary.ts';
import type { Sql, Transaction } from './sql.ts';

export interface NewRun extends Progress {
  /** Random, so that receipts stay unique when a restored store hands out `id` again. */
  uid: string;
  workflowId: string;
  version: number;
  collection: string;
  recordId: string;
  userId: number;
  team: string;
  triggerType: TriggerType;
  client: string | null;
  idempotencyKey: string | null;
  requestDigest: string | null;
  /** Whose role the steps use, and the token whose revocation stops them. */
  actingUserId: number;
  tokenId: number | null;
  createdAt: number;
}

export interface Run extends NewRun {
  id: number;
  inbox: string | null;
  assigneeId: number | null;
  /** Raised by every claim and save, each of which is conditional on it. */
  epoch: number;
  abortRequested: boolean;
  lockedBy: string | null;
  lockedAt: number | null;
  parkedAt: number | null;
  dueAt: number | null;
  updatedAt: number;
}

export type RunRow = Omit<Run, 'history' | 'abortRequested'> & { history: string; abortRequested: number };

export const RUN_COLUMNS = `id, uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, client,
  idempotency_key, request_digest, acting_user_id, token_id, state, history, inbox, assignee_id, epoch,
  abort_requested, locked_by, locked_at, parked_at, due_at, created_at, updated_at`;

export function toRun(row: RunRow): Run {
  return { ...row, history: JSON.parse(row.history), abortRequested: row.abortRequested === 1 };
}

/**
 * Nothing is inserted if the record has an active run of this workflow, or the idempotency key is taken.
 * With `lockedBy`, the run begins in that runtime's hands.
 */
export async function insertRunIfFree(
  sql: Transaction,
  run: NewRun,
  data: RunData,
  lockedBy: string | null,
): Promise<Run | undefined> {
  const state = lockedBy === null ? 'pending' : 'loading';
  const lockedAt = lockedBy === null ? null : run.createdAt;
  const [row] = await sql.all<Pick<Run, 'id' | 'epoch'>>(
    `insert into runs (uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, client,
       idempotency_key, request_digest, acting_user_id, token_id, state, status, locked_by, locked_at, history,
       created_at, updated_at)
     values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'running', ?, ?, ?, ?, ?)
     on conflict do nothing returning id, epoch`,
    run.uid,
    run.workflowId,
    run.version,
    run.collection,
    run.recordId,
    run.userId,
    run.team,
    run.triggerType,
    run.client,
    run.idempotencyKey,
    run.requestDigest,
    run.actingUserId,
    run.tokenId,
    state,
    lockedBy,
    lockedAt,
    JSON.stringify(run.history),
    run.createdAt,
    run.createdAt,
  );
  if (!row) return undefined;

  await sql.send('insert into run_data (run_id, data) values (?, ?)', row.id, JSON.stringify(data));

  const unparked = { inbox: null, assigneeId: null, parkedAt: null, dueAt: null, abortRequested: false };

  return { ...run, ...row, ...unparked, state, lockedBy, lockedAt, updatedAt: run.createdAt };
}

export async function findRun(sql: Sql, id: number): Promise<Run | undefined> {
  return (await sql.all<RunRow>(`select ${RUN_COLUMNS} from runs where id = ?`, id)).map(toRun)[0];
}

export interface RunWithData {
  run: Run;
  /** Empty once retention has removed it. */
  data: RunData;
}

const DATA_COLUMN = '(select data from run_data where run_id = runs.id) as data';

function toRunWithData({ data, ...row }: RunRow & { data: string | null }): RunWithData {
  return { run: toRun(row), data: data === null ? { inputs: { values: {} }, steps: {} } : JSON.parse(data) };
}

export async function findRunWithData(sql: Sql, id: number): Promise<RunWithData | undefined> {
  const rows = await sql.all<RunRow & { data: string | null }>(
    `select ${RUN_COLUMNS}, ${DATA_COLUMN} from runs where id = ?`,
    id,
  );

  return rows.map(toRunWithData)[0];
}

export async function claimIfPending(
  sql: Transaction,
  id: number,
  runtimeId: string,
  now: number,
): Promise<RunWithData | undefined> {
  const rows = await sql.all<RunRow & { data: string | null }>(
    `update runs set state = 'loading', epoch = epoch + 1, locked_by = ?, locked_at = ?, updated_at = ?
     where id = ? and state = 'pending' returning ${RUN_COLUMNS}, ${DATA_COLUMN}`,
    runtimeId,
    now,
    now,
    id,
  );

  return rows.map(toRunWithData)[0];
}

/**
 * Saves only if nobody else has since `run` was read. Asking for an abort does not raise the epoch, so the
 * runtime that holds the run can still record its write; it learns of the request here.
 */
export async function saveIfCurrent(
  sql: Transaction,
  { run, data }: RunWithData,
  now: number,
): Promise<{ abortRequested: boolean } | undefined> {
  const isHeld = run.state === 'loading';
  const isParked = run.state === 'started';
  const [saved] = await sql.all<{ abortRequested: number }>(
    `update runs set state = ?, status = ?, history = ?, acting_user_id = ?, token_id = ?, inbox = ?,
       assignee_id = ?, locked_by = ?, locked_at = ?, parked_at = ?, due_at = ?, ended_at = ?, updated_at = ?,
       epoch = epoch + 1
     where id = ? and epoch = ? returning abort_requested`,
    run.state,
    statusOf(run),
    JSON.stringify(run.history),
    run.actingUserId,
    run.tokenId,
    run.inbox,
    run.assigneeId,
    isHeld ? run.lockedBy : null,
    isHeld ? run.lockedAt : null,
    isParked ? run.parkedAt : null,
    isParked ? run.dueAt : null,
    hasEnded(run) ? now : null,
    now,
    run.id,
    run.epoch,
  );
  if (!saved) return undefined;

  await sql.send('update run_data set data = ? where run_id = ?', JSON.stringify(data), run.id);

  return { abortRequested: saved.abortRequested === 1 };
}

export async function setAbortRequestedIfCurrent(
  sql: Transaction,
  run: Pick<Run, 'id' | 'epoch'>,
  isRequested: boolean,
): Promise<boolean> {
  const rows = await sql.all(
    'update runs set abort_requested = ? where id = ? and epoch = ? returning id',
    Number(isRequested),
    run.id,
    run.epoch,
  );

  return rows.length > 0;
}

export async function releaseIfCurrent(sql: Transaction, run: Pick<Run, 'id' | 'epoch'>): Promise<boolean> {
  const rows = await sql.all(
    `update runs set state = 'pending', epoch = epoch + 1, locked_by = null, locked_at = null
     where id = ? and epoch = ? and state = 'loading' returning id`,
    run.id,
    run.epoch,
  );

  return rows.length > 0;
}

/** Removes inputs and step results of up to `limit` runs that ended before `cutoff`, and says how many. */
export async function deleteDataOfEndedRuns(
  sql: Transaction,
  cutoff: number,
  limit: number,
): Promise<number> {
  const rows = await sql.all(
    `delete from run_data where run_id in (
       select run_id from run_data join runs on runs.id = run_id where ended_at < ? order by run_id limit ?
     ) returning run_id`,
    cutoff,
    limit,
  );

  return rows.length;
}
