import type { Schedule } from '../definition/triggers/schedule.ts';
import type { Watch } from '../definition/triggers/watch.ts';
import type { UnattendedType } from '../vocabulary.ts';
import { type Sql, type Transaction, where } from './sql.ts';

export interface TriggerKey {
  workflowId: string;
  type: UnattendedType;
}

/** Where a trigger has got to. It moves only with its `epoch`, so of several replicas one moves it. */
export interface Position {
  /** The options that `nextAt` and the members were computed from. */
  basis: string | null;
  membersDigest: string | null;
  nextAt: number | null;
}

interface Standing extends Position {
  workflowId: string;
  version: number;
  isOn: boolean;
  epoch: number;
  /** After an error or at a limit, it rests until then. */
  resumeAt: number | null;
  firedAt: number | null;
  isFailing: boolean;
  error: string | null;
  errorAt: number | null;
  hasFirings: boolean;
}

export type ScheduleState = Standing & { type: 'schedule'; options: Schedule };
export type WatchState = Standing & { type: 'watch'; options: Watch };
export type TriggerState = ScheduleState | WatchState;

type Flag = 'isOn' | 'isFailing' | 'hasFirings';
type Row = Omit<TriggerState, Flag | 'options'> & Record<Flag, number> & { options: string };

export const IS_TRIGGER = 'workflow_id = ? and type = ?';

/** Of workflows that can have new runs, the triggers that have been given options. */
export async function listTriggerStates(sql: Sql, workflowId?: string): Promise<TriggerState[]> {
  const { text, parameters } = where(
    ['options is not null and version is not null and archived_at is null'],
    ['workflow_id = ?', workflowId],
  );
  const rows = await sql.all<Row>(
    `select workflow_id, type, version, is_on, options, epoch, basis, members_digest, next_at, resume_at, fired_at,
       is_failing, error, error_at,
       case when exists (select 1 from firings
         where firings.workflow_id = trigger_states.workflow_id and firings.type = trigger_states.type)
       then 1 else 0 end as has_firings
     from trigger_states join workflow_triggers using (workflow_id, type) join workflows on id = workflow_id
     where ${text}`,
    ...parameters,
  );

  return rows.map((row) => ({
    ...row,
    options: JSON.parse(row.options),
    isOn: row.isOn === 1,
    isFailing: row.isFailing === 1,
    hasFirings: row.hasFirings === 1,
  }));
}

/** Voids what a replica has computed from the old setting. A schedule owes nothing for the time that it is off. */
export async function noteTriggerChanged(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  isOn: boolean,
): Promise<void> {
  await sql.all(
    `insert into trigger_states (workflow_id, type) values (?, ?)
     on conflict (workflow_id, type) do update set epoch = trigger_states.epoch + 1, resume_at = null`,
    workflowId,
    type,
  );
  if (isOn || type !== 'schedule') return;

  await sql.all(
    `update trigger_states set basis = null, next_at = null where ${IS_TRIGGER}`,
    workflowId,
    type,
  );
  await sql.all(`delete from firings where ${IS_TRIGGER}`, workflowId, type);
}

export async function moveTriggerIfCurrent(
  sql: Transaction,
  state: TriggerState,
  to: Position,
): Promise<boolean> {
  const rows = await sql.all(
    `update trigger_states set basis = ?, members_digest = ?, next_at = ?, epoch = epoch + 1
     where ${IS_TRIGGER} and epoch = ? returning epoch`,
    to.basis,
    to.membersDigest,
    to.nextAt,
    state.workflowId,
    state.type,
    state.epoch,
  );

  return rows.length > 0;
}

export async function noteFired(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  at: number,
): Promise<void> {
  await sql.all(`update trigger_states set fired_at = ? where ${IS_TRIGGER}`, at, workflowId, type);
}

export async function restUntil(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  until: number,
): Promise<void> {
  await sql.all(`update trigger_states set resume_at = ? where ${IS_TRIGGER}`, until, workflowId, type);
}

export async function noteError(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  error: string,
  at: number,
): Promise<void> {
  await sql.all(
    `update trigger_states set error = ?, error_at = ? where ${IS_TRIGGER}`,
    error,
    at,
    workflowId,
    type,
  );
}

/** True for the one caller that changed it. */
export async function setFailing(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  isFailing: boolean,
): Promise<boolean> {
  const flag = Number(isFailing);
  const text = `update trigger_states set is_failing = ? where ${IS_TRIGGER} and is_failing <> ? returning epoch`;

  return (await sql.all(text, flag, workflowId, type, flag)).length > 0;
}
