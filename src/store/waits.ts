import type { Pause } from '../machine/run.ts';
import { type ChainLink, jsonArray, jsonRows, type Sql } from './sql.ts';

/** What one thread of a run waits for. */
export interface Wait {
  stepIndex: number;
  kind: 'person' | Pause;
  reason: string | null;
  /** With none, a person's task is for the run's team. */
  inbox: string | null;
  /** A further inbox, to which the task has been escalated. */
  alsoInbox: string | null;
  assigneeId: number | null;
  since: number;
  /** When it is overdue. */
  dueAt: number | null;
  isOverdue: boolean;
  isApproval: boolean;
  /** When a pause is over, when to look for an event, or when a person is reminded or a task escalated. */
  wakeAt: number | null;
  /** A digest of the name and key of the event. */
  event: string | null;
}

/** One putting of a question. The same step's next question, or its failure, has another `since`. */
export interface TaskRef {
  runId: number;
  stepIndex: number;
  since: number;
  /** Set if the run is a request's. */
  approvalId?: number;
}

const COLUMN_BY_KEY: Record<keyof Wait, [column: string, type: 'text' | 'number' | 'flag']> = {
  stepIndex: ['step_index', 'number'],
  kind: ['kind', 'text'],
  reason: ['reason', 'text'],
  inbox: ['inbox', 'text'],
  alsoInbox: ['also_inbox', 'text'],
  assigneeId: ['assignee_id', 'number'],
  since: ['since', 'number'],
  dueAt: ['due_at', 'number'],
  wakeAt: ['wake_at', 'number'],
  event: ['event', 'text'],
  isOverdue: ['is_overdue', 'flag'],
  isApproval: ['is_approval', 'flag'],
};
const CELLS = Object.entries(COLUMN_BY_KEY).map(([key, [column, type]]) => ({
  key: key as keyof Wait,
  column,
  type,
}));
const COLUMNS = CELLS.map(({ column }) => column).join(', ');
const VALUES = CELLS.map(({ type }, at) =>
  type === 'text' ? `value ->> ${at}` : `cast(value ->> ${at} as bigint)`,
).join(', ');
const UPDATES = CELLS.slice(1)
  .map(({ column }) => `${column} = excluded.${column}`)
  .join(', ');

/** Null stands for the run's team. */
export function inboxesOfWait({ inbox, alsoInbox }: Wait): (string | null)[] {
  return alsoInbox === null || alsoInbox === inbox ? [inbox] : [inbox, alsoInbox];
}

/** A column of a query on `runs`, for `toWaits`. */
export function waitsColumn(sql: Sql): string {
  return `(select string_agg(${jsonArray(sql, COLUMNS)}, ',') from waits where run_id = runs.id) as waits`;
}

function toWait(cells: unknown[]): Wait {
  const entries = CELLS.map(({ key, type }, at) => [key, type === 'flag' ? cells[at] === 1 : cells[at]]);

  return Object.fromEntries(entries);
}

export function toWaits(column: string | null): Wait[] {
  const rows: unknown[][] = JSON.parse(`[${column ?? ''}]`);

  return rows.map(toWait).sort((one, other) => one.stepIndex - other.stepIndex);
}

function toCells(wait: Wait): unknown[] {
  return CELLS.map(({ key, type }) => (type === 'flag' ? Number(wait[key]) : wait[key]));
}

/** Takes a run's rows from `before` to `after`, in a chain whose link `head` returns the run's id. */
export function waitLinks(sql: Sql, head: string, before: Wait[], after: Wait[]): ChainLink[] {
  const changed = after.filter((wait) => !before.includes(wait));
  const ended = before.filter(({ stepIndex }) => !after.some((wait) => wait.stepIndex === stepIndex));
  if (changed.length + ended.length === 0) return [];

  const ending: ChainLink = {
    name: 'ended_waits',
    reads: [head],
    text: `delete from waits where run_id = (select id from ${head})
      and step_index in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)})`,
    parameters: [JSON.stringify(ended.map(({ stepIndex }) => [stepIndex]))],
  };
  const beginning: ChainLink = {
    name: 'begun_waits',
    reads: [head],
    text: `insert into waits (run_id, ${COLUMNS})
      select ${head}.id, ${VALUES} from ${head}, ${jsonRows(sql)} where true
      on conflict (run_id, step_index) do update set ${UPDATES}`,
    parameters: [JSON.stringify(changed.map(toCells))],
  };

  return [...(ended.length > 0 ? [ending] : []), ...(changed.length > 0 ? [beginning] : [])];
}

/** Runs that are in a runtime's hands are left for later: they can be changed only by that runtime. */
export async function listDueRunIds(sql: Sql, now: number, limit: number): Promise<number[]> {
  const dueBy = (column: string): string =>
    `select run_id from (select run_id from waits join runs on runs.id = run_id
       where ${column} <= ? and state <> 'held' order by ${column} limit ?) as due`;
  const rows = await sql.all<{ runId: number }>(
    `${dueBy('wake_at')} union ${dueBy('due_at')}`,
    now,
    limit,
    now,
    limit,
  );

  return rows.map(({ runId }) => runId);
}

export async function listRunIdsWaitingFor(
  sql: Sql,
  reason: string,
  actingUserId: number,
): Promise<number[]> {
  const rows = await sql.all<{ id: number }>(
    'select distinct runs.id from waits join runs on runs.id = run_id where reason = ? and acting_user_id = ?',
    reason,
    actingUserId,
  );

  return rows.map(({ id }) => id);
}

/** A condition on a table with the columns of a `TaskRef`. */
export function isSettledIn(table: string): string {
  return `not exists (select 1 from waits where waits.run_id = ${table}.run_id
    and waits.step_index = ${table}.step_index and waits.since = ${table}.since)`;
}

export async function findWaitingSince(
  sql: Sql,
  { runId, stepIndex }: Pick<TaskRef, 'runId' | 'stepIndex'>,
): Promise<number | undefined> {
  const [wait] = await sql.all<Pick<Wait, 'since'>>(
    'select since from waits where run_id = ? and step_index = ?',
    runId,
    stepIndex,
  );

  return wait?.since;
}

export async function isStillWaiting(sql: Sql, task: TaskRef): Promise<boolean> {
  return (await findWaitingSince(sql, task)) === task.since;
}
