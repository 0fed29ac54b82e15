import type { RunStatus } from '../machine/run.ts';
import type { TriggerType } from '../vocabulary.ts';
import { type NewRun, RUN_COLUMNS, type Run, type RunRow, toRun } from './runs.ts';
import { type Condition, placeholders, type Sql, where } from './sql.ts';

export interface RunFilter {
  /** Runs of this team, or in one of these inboxes. */
  team?: string;
  orInboxes?: string[];
  workflowId?: string;
  collection?: string;
  recordId?: string;
  status?: RunStatus;
  triggerType?: TriggerType;
  assigneeId?: number;
  /** Parked runs in this inbox; with null, those in none. */
  parkedIn?: string | null;
  oldestFirst?: boolean;
  afterId?: number;
}

async function selectRuns(sql: Sql, order: string, limit: number, ...conditions: (Condition | false)[]) {
  const { text, parameters } = where(...conditions);
  const query = `select ${RUN_COLUMNS} from runs where ${text} order by ${order} limit ?`;

  return (await sql.all<RunRow>(query, ...parameters, limit)).map(toRun);
}

function conditionsOf(filter: RunFilter): (Condition | false)[] {
  const { orInboxes = [], parkedIn } = filter;
  const inInboxes = orInboxes.length > 0 ? ` or inbox in (${placeholders(orInboxes.length)})` : '';

  return [
    [`(team = ?${inInboxes})`, filter.team, ...orInboxes],
    ['workflow_id = ?', filter.workflowId],
    ['collection = ?', filter.collection],
    ['record_id = ?', filter.recordId],
    filter.status === 'running' ? ["status = 'running'"] : ['status = ?', filter.status],
    ['trigger_type = ?', filter.triggerType],
    ['assignee_id = ?', filter.assigneeId],
    parkedIn === null
      ? ['parked_at is not null and inbox is null']
      : ['parked_at is not null and inbox = ?', parkedIn],
    [filter.oldestFirst ? 'id > ?' : 'id < ?', filter.afterId],
  ];
}

export function listRuns(sql: Sql, filter: RunFilter, limit: number): Promise<Run[]> {
  return selectRuns(sql, filter.oldestFirst ? 'id' : 'id desc', limit, ...conditionsOf(filter));
}

export async function listRunRecords(
  sql: Sql,
  filter: RunFilter,
  limit: number,
): Promise<Pick<Run, 'collection' | 'recordId' | 'userId'>[]> {
  const { text, parameters } = where(...conditionsOf(filter));

  return sql.all(
    `select collection, record_id, user_id from runs where ${text} order by id limit ?`,
    ...parameters,
    limit,
  );
}

export async function findActiveRun(
  sql: Sql,
  run: Pick<NewRun, 'workflowId' | 'collection' | 'recordId'>,
): Promise<Run | undefined> {
  const isActive = 'workflow_id = ? and collection = ? and record_id = ? and ended_at is null';

  return (await selectRuns(sql, 'id', 1, [isActive, run.workflowId, run.collection, run.recordId]))[0];
}

export async function findRunByKey(
  sql: Sql,
  run: Pick<NewRun, 'userId' | 'triggerType' | 'workflowId' | 'idempotencyKey'>,
): Promise<Run | undefined> {
  if (run.idempotencyKey === null) return undefined;

  const rows = await sql.all<RunRow>(
    `select ${RUN_COLUMNS} from runs
     where user_id = ? and trigger_type = ? and workflow_id = ? and idempotency_key = ?`,
    run.userId,
    run.triggerType,
    run.workflowId,
    run.idempotencyKey,
  );

  return rows.map(toRun)[0];
}

export async function countActiveRuns(sql: Sql, userId: number): Promise<number> {
  const [row] = await sql.all<{ count: number }>(
    'select count(*) as count from runs where user_id = ? and ended_at is null',
    userId,
  );

  return row?.count ?? 0;
}

export async function listDueRunIds(sql: Sql, now: number, limit: number): Promise<number[]> {
  const query = 'select id from runs where due_at <= ? order by due_at limit ?';

  return (await sql.all<{ id: number }>(query, now, limit)).map(({ id }) => id);
}

export type QueuedRun = Pick<Run, 'id' | 'epoch' | 'lockedBy' | 'updatedAt'>;

export function listQueuedRuns(sql: Sql, state: 'pending' | 'loading', limit: number): Promise<QueuedRun[]> {
  return sql.all(
    `select id, epoch, locked_by, updated_at from runs where status = 'running' and state = ? order by id limit ?`,
    state,
    limit,
  );
}

export function countActiveByStatus(sql: Sql): Promise<{ status: RunStatus; count: number }[]> {
  return sql.all('select status, count(*) as count from runs where ended_at is null group by status');
}

export async function listRunIdsAwaitingSignIn(sql: Sql, actingUserId: number): Promise<number[]> {
  const rows = await sql.all<{ id: number }>(
    "select id from runs where parked_at is not null and acting_user_id = ? and history like '%needs-oauth-reauth%'",
    actingUserId,
  );

  return rows.map(({ id }) => id);
}
