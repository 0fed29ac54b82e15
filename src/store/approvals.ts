import { REQUEST_PLANS } from '../machine/request-plans.ts';
import type { RunStatus } from '../machine/run.ts';
import { IS_REQUEST, type RequestHeader, type RunWithData, selectRunsWithData } from './runs.ts';
import { type Condition, placeholders, type Sql, type Transaction, where } from './sql.ts';

/** An approval request is a run of a built-in plan. The table `approvals` gives it an id of its own. */
export type ApprovalRequest = RunWithData & { run: { request: RequestHeader } };

export function isRequest<Open extends RunWithData>(open: Open): open is Open & ApprovalRequest {
  return open.run.request !== undefined;
}

async function selectRequests(sql: Sql, condition: Condition): Promise<ApprovalRequest[]> {
  return (await selectRunsWithData(sql, condition)).filter(isRequest);
}

export async function insertRequestHeader(
  sql: Transaction,
  runId: number,
  header: Omit<RequestHeader, 'id'>,
): Promise<RequestHeader> {
  const [row] = await sql.all<{ id: number }>(
    `insert into approvals (run_id, collection_name, action_name, record_ids, reasoning) values (?, ?, ?, ?, ?)
     returning id`,
    runId,
    header.collectionName,
    header.actionName,
    JSON.stringify(header.recordIds),
    header.reasoning,
  );
  if (!row) throw new Error('The store dropped the approval request');

  return { ...header, id: row.id };
}

export async function findRequest(sql: Sql, id: number): Promise<ApprovalRequest | undefined> {
  return (await selectRequests(sql, ['id = (select run_id from approvals where approvals.id = ?)', id]))[0];
}

export async function findPendingRequest(
  sql: Sql,
  userId: number,
  digest: string,
): Promise<ApprovalRequest | undefined> {
  const isSame = `user_id = ? and ended_at is null and request_digest = ? and ${IS_REQUEST}
    and exists (select 1 from waits where run_id = runs.id and kind = 'person')`;

  return (await selectRequests(sql, [isSame, userId, digest]))[0];
}

export async function countOpenProposals(sql: Sql, userId: number): Promise<number> {
  const [row] = await sql.all<{ count: number }>(
    'select count(*) as count from runs where user_id = ? and ended_at is null and workflow_id = ?',
    userId,
    REQUEST_PLANS.change.workflowId,
  );

  return row?.count ?? 0;
}

/** Newest first. */
export async function listRequests(
  sql: Sql,
  filter: { id?: number; statuses?: RunStatus[]; userId?: number; afterId?: number },
  limit: number,
): Promise<ApprovalRequest[]> {
  const { statuses } = filter;
  const { text, parameters } = where(
    ['approvals.id = ?', filter.id],
    statuses !== undefined && [`status in (${placeholders(statuses.length)})`, ...statuses],
    ['user_id = ?', filter.userId],
    ['approvals.id < ?', filter.afterId],
  );
  const isListed = `id in (select run_id from approvals join runs on runs.id = run_id
    where ${text} order by approvals.id desc limit ?)`;
  const requests = await selectRequests(sql, [isListed, ...parameters, limit]);

  return requests.sort((one, other) => other.run.request.id - one.run.request.id);
}
