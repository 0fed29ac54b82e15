import { placeholders, type Sql, where } from './sql.ts';

export interface TaskFilter {
  inboxes: string[];
  /** Also the runs that wait for this team, in no inbox. */
  team?: string;
  hasApprovals: boolean;
  isOverdue?: boolean;
  afterId?: number;
}

/** A wait for a person: that of a run's step, or that of an approval request. */
export interface TaskRow {
  id: number;
  runId: number | null;
  stepIndex: number | null;
  approvalId: number | null;
}

/** Oldest first. */
export function listTaskRows(sql: Sql, filter: TaskFilter, limit: number): Promise<TaskRow[]> {
  const { inboxes, team, hasApprovals, isOverdue } = filter;
  const places = [
    inboxes.length > 0 && `waits.inbox in (${placeholders(inboxes.length)})`,
    team !== undefined && '(waits.inbox is null and (select team from runs where runs.id = run_id) = ?)',
    hasApprovals && 'approval_id is not null',
  ];
  const { text, parameters } = where(
    ["kind = 'person'"],
    [`(${places.filter(Boolean).join(' or ')})`, ...inboxes, ...(team === undefined ? [] : [team])],
    ['is_overdue = ?', isOverdue === undefined ? undefined : Number(isOverdue)],
    ['id > ?', filter.afterId],
  );

  return sql.all(
    `select id, run_id, step_index, approval_id from waits where ${text} order by id limit ?`,
    ...parameters,
    limit,
  );
}
