import type { Pause } from '../machine/run.ts';
import { type ChainLink, jsonArray, jsonRows, type Sql } from './sql.ts';

/** What one thread of a run waits for. */
export interface Wait {
  stepIndex: number;
  kind: 'person' | Pause;
  reason: string | null;
  /** With none, a person's task is for the run's team. */
  inbox: string | null;
  assigneeId: number | null;
  since: number;
  /** When it is overdue. */
  dueAt: number | null;
  isOverdue: boolean;
  isApproval: boolean;
  /** When a pause is over or, for an event, when to look for it. */
  wakeAt: number | null;
  /** A digest of the name and key of the event. */
  event: string | null;
}

type Cells = [number, Wait['kind'], string | null, string | null, number | null, number, ...unknown[]];

const COLUMNS =
  'step_index, kind, reason, inbox, assignee_id, since, due_at, wake_at, event, is_overdue, is_approval';

/** A column of a query on `runs`, for `toWaits`. */
export function waitsColumn(sql: Sql): string {
  return `(select string_agg(${jsonArray(sql, COLUMNS)}, ',') from waits where run_id = runs.id) as waits`;
}

export function toWaits(column: string | null): Wait[] {
  const rows: Cells[] = JSON.parse(`[${column ?? ''}]`);

  return rows
    .map(([stepIndex, kind, reason, inbox, assigneeId, since, dueAt, wakeAt, event, overdue, approval]) => {
      return {
        stepIndex,
        kind,
        reason,
        inbox,
        assigneeId,
        since,
        dueAt,
        wakeAt,
        event,
        isOverdue: overdue === 1,
        isApproval: approval === 1,
      } as Wait;
    })
    .sort((one, other) => one.stepIndex - other.stepIndex);
}

function toCells({
  stepIndex,
  kind,
  reason,
  inbox,
  assigneeId,
  since,
  dueAt,
  wakeAt,
  event,
  isOverdue,
  isApproval,
}: Wait): unknown[] {
  return [
    stepIndex,
    kind,
    reason,
    inbox,
    assigneeId,
    since,
    dueAt,
    wakeAt,
    event,
    Number(isOverdue),
    Number(isApproval),
  ];
}

/** Takes a run's rows from `before` to `after`, in a chain whose link `head` returns the run's id. */
export function waitLinks(sql: Sql, head: string, before: Wait[], after: Wait[]): ChainLink[] {
  const changed = after.filter((wait) => !before.includes(wait));
  const ended = before.filter(({ stepIndex }) => !after.some((wait) => wait.stepIndex === stepIndex));
  if (changed.length + ended.length === 0) return [];

  const number = (position: number): string => `cast(value ->> ${position} as bigint)`;

  const ending: ChainLink = {
    name: 'ended_waits',
    reads: [head],
    text: `delete from waits where run_id = (select id from ${head})
      and step_index in (select ${number(0)} from ${jsonRows(sql)})`,
    parameters: [JSON.stringify(ended.map(({ stepIndex }) => [stepIndex]))],
  };
  const beginning: ChainLink = {
    name: 'begun_waits',
    reads: [head],
    text: `insert into waits (run_id, ${COLUMNS})
      select ${head}.id, ${number(0)}, value ->> 1, value ->> 2, value ->> 3, ${number(4)}, ${number(5)},
        ${number(6)}, ${number(7)}, value ->> 8, ${number(9)}, ${number(10)}
      from ${head}, ${jsonRows(sql)} where true
      on conflict (run_id, step_index) do update set kind = excluded.kind, reason = excluded.reason,
        inbox = excluded.inbox, assignee_id = excluded.assignee_id, since = excluded.since,
        due_at = excluded.due_at, wake_at = excluded.wake_at, event = excluded.event,
        is_overdue = excluded.is_overdue, is_approval = excluded.is_approval`,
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
