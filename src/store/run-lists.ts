import type { RunStatus } from '../machine/run.ts';
import { conditionsOf, type RunFilter } from './run-filter.ts';
import { IS_REQUEST, type NewRun, type Run, type RunRow, runColumns, toRun } from './runs.ts';
import { type Condition, jsonRows, type Sql, where } from './sql.ts';

/** As much of a run as it takes to tell who may see it, and whether a search finds it. */
export type RunSubject = Pick<Run, 'id' | 'workflowId' | 'collection' | 'recordId' | 'userId'>;

async function selectRuns(sql: Sql, ...conditions: Condition[]): Promise<Run[]> {
  const { text, parameters } = where(...conditions);

  return (await sql.all<RunRow>(`select ${runColumns(sql)} from runs where ${text}`, ...parameters)).map(
    toRun,
  );
}

function selectSubjects(
  sql: Sql,
  filter: RunFilter,
  limit: number,
  ofTask?: Condition,
): Promise<RunSubject[]> {
  const { oldestFirst } = filter;
  const [from, id] = ofTask
    ? ['waits task join runs on runs.id = task.run_id', 'task.run_id']
    : ['runs', 'runs.id'];
  const { text, parameters } = where(...conditionsOf(sql, filter), ofTask ?? false, [
    `${id} ${oldestFirst ? '>' : '<'} ?`,
    filter.afterId,
  ]);

  return sql.all(
    `select ${id} as id, workflow_id, collection, record_id, user_id from ${from}
     where ${text} order by ${id} ${oldestFirst ? '' : 'desc'} limit ?`,
    ...parameters,
    limit,
  );
}

/** An inbox is read through its tasks, so that its cost does not depend on how many runs there are. */
export async function listRunSubjects(sql: Sql, filter: RunFilter, limit: number): Promise<RunSubject[]> {
  const { parkedIn, oldestFirst } = filter;
  if (parkedIn === undefined) return selectSubjects(sql, filter, limit);
  if (parkedIn === null)
    return selectSubjects(sql, filter, limit, ["task.kind = 'person' and task.inbox is null"]);

  const own = await selectSubjects(sql, filter, limit, ["task.kind = 'person' and task.inbox = ?", parkedIn]);
  const escalated = await selectSubjects(sql, filter, limit, ['task.also_inbox = ?', parkedIn]);

  return [...own, ...escalated]
    .sort((one, other) => (one.id - other.id) * (oldestFirst ? 1 : -1))
    .slice(0, limit);
}

/** In the order of `ids`. */
export async function findRuns(sql: Sql, ids: number[]): Promise<Run[]> {
  const runs = await selectRuns(sql, [
    `runs.id in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)})`,
    JSON.stringify(ids.map((id) => [id])),
  ]);

  const byId = new Map(runs.map((run) => [run.id, run]));

  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function findActiveRun(
  sql: Sql,
  run: Pick<NewRun, 'workflowId' | 'collection' | 'recordId'>,
): Promise<Run | undefined> {
  const isActive =
    "workflow_id = ? and collection = ? and record_id = ? and ended_at is null and collection <> ''";

  return (await selectRuns(sql, [isActive, run.workflowId, run.collection, run.recordId]))[0];
}

export async function listRecordsWithActiveRun(
  sql: Sql,
  run: Pick<NewRun, 'workflowId' | 'collection'>,
  recordIds: string[],
): Promise<Set<string>> {
  const rows = await sql.all<{ recordId: string }>(
    `select record_id from runs where workflow_id = ? and collection = ? and ended_at is null and collection <> ''
       and record_id in (select value ->> 0 from ${jsonRows(sql)})`,
    run.workflowId,
    run.collection,
    JSON.stringify(recordIds.map((id) => [id])),
  );

  return new Set(rows.map(({ recordId }) => recordId));
}

export async function findRunByKey(
  sql: Sql,
  {
    userId,
    triggerType,
    workflowId,
    idempotencyKey,
  }: Pick<NewRun, 'userId' | 'triggerType' | 'workflowId' | 'idempotencyKey'>,
): Promise<Run | undefined> {
  if (idempotencyKey === null) return undefined;

  const hasKey = 'user_id = ? and trigger_type = ? and workflow_id = ? and idempotency_key = ?';

  return (await selectRuns(sql, [hasKey, userId, triggerType, workflowId, idempotencyKey]))[0];
}

/** Approval requests have a limit of their own. */
export const IS_ACTIVE_RUN_OF_USER = `user_id = ? and ended_at is null and not ${IS_REQUEST}`;

export async function countActiveRuns(sql: Sql, userId: number): Promise<number> {
  const [row] = await sql.all<{ count: number }>(
    `select count(*) as count from runs where ${IS_ACTIVE_RUN_OF_USER}`,
    userId,
  );

  return row?.count ?? 0;
}

export type QueuedRun = Pick<Run, 'id' | 'epoch' | 'lockedBy' | 'updatedAt'>;

export function listQueuedRuns(sql: Sql, state: 'queued' | 'held', limit: number): Promise<QueuedRun[]> {
  return sql.all(
    `select id, epoch, locked_by, updated_at from runs where status = 'running' and state = ? order by id limit ?`,
    state,
    limit,
  );
}

export function countActiveByStatus(sql: Sql): Promise<{ status: RunStatus; count: number }[]> {
  return sql.all(
    `select status, count(*) as count from runs where ended_at is null and not ${IS_REQUEST} group by status`,
  );
}
