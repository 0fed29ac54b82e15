import { isOnOneOf, isWithin, type Reach, type RecordSet } from './run-filter.ts';
import type { RunSubject } from './run-lists.ts';
import { IS_REQUEST } from './runs.ts';
import { allOf, anyOf, type Condition, isAmong, jsonTexts, type Sql, where } from './sql.ts';

export interface TaskFilter {
  inboxes: string[];
  /** Also the runs that wait for these teams, in no inbox. */
  teams?: string[];
  /** Also every task of these runs, whomever it is for. */
  reach?: Reach;
  /** Also the approval requests, which are in no inbox. */
  hasRequests: boolean;
  /** Only the tasks on these records. */
  records?: Required<RecordSet>[];
  workflowId?: string;
  assigneeId?: number;
  /** Who started the run, or made the request. */
  userId?: number;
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
  version: number;
  stepIndex: number;
  requestId: number | null;
}

/** An index has this very expression. */
const URGENCY = '(case when is_overdue = 1 then 0 else coalesce(due_at, 9007199254740991) end)';

function isRequestOn(sql: Sql, { collection, ids }: Required<RecordSet>): Condition {
  return [
    `(${IS_REQUEST} and exists (select 1 from approvals, ${jsonTexts(sql, 'record_ids')} as named
      where approvals.run_id = runs.id and collection_name = ? and named.value in (select value from ${jsonTexts(sql)})))`,
    collection,
    JSON.stringify(ids),
  ];
}

export function listTaskRows(
  sql: Sql,
  filter: TaskFilter,
  after: Pick<TaskRow, 'urgency' | 'id'> | undefined,
  limit: number,
): Promise<TaskRow[]> {
  const { inboxes, teams, reach, hasRequests, records, isOverdue, order = 'oldest' } = filter;
  const { text, parameters } = where(
    ["kind = 'person'"],
    anyOf(
      inboxes.length > 0 && anyOf(isAmong('waits.inbox', inboxes), isAmong('also_inbox', inboxes)),
      teams !== undefined && allOf(['waits.inbox is null'], isAmong('team', teams)),
      reach !== undefined && isWithin(reach),
      hasRequests && [IS_REQUEST],
    ),
    records !== undefined && anyOf(isOnOneOf(sql, records), ...records.map((each) => isRequestOn(sql, each))),
    ['workflow_id = ?', filter.workflowId],
    ['user_id = ?', filter.userId],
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
    `select waits.id, ${URGENCY} as urgency, run_id, step_index, workflow_id, version, collection, record_id, user_id,
       (select id from approvals where approvals.run_id = runs.id) as request_id
     from waits join runs on runs.id = run_id where ${text} order by ${ordering} limit ?`,
    ...parameters,
    limit,
  );
}
