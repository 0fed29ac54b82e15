import type { RunSubject } from './run-lists.ts';
import { IS_REQUEST } from './runs.ts';
import { placeholders, type Sql, where } from './sql.ts';

export interface TaskFilter {
  inboxes: string[];
  /** Also the runs that wait for this team, in no inbox. */
  team?: string;
  /** Also the approval requests, which are in no inbox. */
  hasRequests: boolean;
  workflowId?: string;
  assigneeId?: number;
  isOverdue?: boolean;
  isApproval?: true;
  hasFailed?: true;
  order?: 'oldest' | 'newest' | 'due';
}

/** A wait for a person. */
export interface TaskRow extends Omit<RunSubject, 'id'> {
  id: number;
  /** Its place in the order `due`, where `id` breaks ties. */
  urgency: number;
  runId: number;
  stepIndex: number;
  requestId: number | null;
}

/** An index has this very expression. */
const URGENCY = '(case when is_overdue = 1 then 0 else coalesce(due_at, 9007199254740991) end)';

export function listTaskRows(
  sql: Sql,
  filter: TaskFilter,
  after: Pick<TaskRow, 'urgency' | 'id'> | undefined,
  limit: number,
): Promise<TaskRow[]> {
  const { inboxes, team, hasRequests, isOverdue, order = 'oldest' } = filter;
  const places = [
    inboxes.length > 0 &&
      `waits.inbox in (${placeholders(inboxes.length)}) or also_inbox in (${placeholders(inboxes.length)})`,
    team !== undefined && '(waits.inbox is null and team = ?)',
    hasRequests && IS_REQUEST,
  ];
  const { text, parameters } = where(
    ["kind = 'person'"],
    [
      `(${places.filter(Boolean).join(' or ')})`,
      ...inboxes,
      ...inboxes,
      ...(team === undefined ? [] : [team]),
    ],
    ['workflow_id = ?', filter.workflowId],
    ['waits.assignee_id = ?', filter.assigneeId],
    ['is_overdue = ?', isOverdue === undefined ? undefined : Number(isOverdue)],
    filter.isApproval === true && ['is_approval = 1'],
    filter.hasFailed === true && ["status = 'failed'"],
    order === 'due'
      ? [`(${URGENCY}, waits.id) > (cast(? as bigint), cast(? as bigint))`, after?.urgency, after?.id]
      : [`waits.id ${order === 'oldest' ? '>' : '<'} ?`, after?.id],
  );
  const ordering = { oldest: 'waits.id', newest: 'waits.id desc', due: `${URGENCY}, waits.id` }[order];

  return sql.all(
    `select waits.id, ${URGENCY} as urgency, run_id, step_index, collection, record_id, user_id,
       (select id from approvals where approvals.run_id = runs.id) as request_id
     from waits join runs on runs.id = run_id where ${text} order by ${ordering} limit ?`,
    ...parameters,
    limit,
  );
}
