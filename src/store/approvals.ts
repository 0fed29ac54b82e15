import type { Values } from '../definition/value.ts';
import type { Change, Write } from '../definition/writes.ts';
import type { ChangedValue, Reading } from '../machine/step-data.ts';
import type { Channel } from '../vocabulary.ts';
import { lock } from './migrate.ts';
import { placeholders, type Sql, type Transaction, where } from './sql.ts';
import { endApprovalWaitIfOpen, insertApprovalWait } from './waits.ts';

export type ApprovalStatus = 'pending' | 'running' | 'completed' | 'failed' | 'unknown' | 'rejected';

/** The records as the request shows them. It is dropped once the request is decided. */
export interface ApprovalBasis {
  readings: Reading[];
  /** How often the records were found changed, and the request put again. */
  revision: number;
  changed?: ChangedValue[];
  /** Who has been told of `changed`. */
  toldUserIds: number[];
}

/** A change that somebody drafted, for a person to write. Its request has no action. */
export interface Proposal {
  writes: Write[];
  /** As they are shown while the request is pending, and as they were made once it is completed. */
  changes: Change[];
}

export interface NewApproval {
  proposal?: Proposal;
  basis: ApprovalBasis | null;
  idempotencyKey: string;
  userId: number;
  tokenId: number | null;
  channel: Channel;
  client: string | null;
  collectionName: string;
  actionName: string;
  recordIds: string[];
  values: Values;
  files: { field: string; name: string; mimeType: string; size: number }[];
  reasoning: string | null;
  createdAt: number;
}

export interface Decision {
  status: ApprovalStatus;
  decidedBy: number | null;
  decidedAt: number | null;
  comment: string | null;
}

export interface Approval extends NewApproval, Decision {
  id: number;
  /** The pending activity entry of the action's run. */
  activityId: number | null;
  message: string | null;
}

type Row = Omit<Approval, 'recordIds' | 'values' | 'files' | 'basis' | 'proposal'> &
  Record<'recordIds' | 'formValues' | 'files', string> &
  Record<'basis' | 'proposedWrites' | 'proposedChanges', string | null>;

async function query(sql: Sql, ...statement: Parameters<Sql['all']>): Promise<Approval[]> {
  const rows = await sql.all<Row>(...statement);

  return rows.map(({ recordIds, formValues, files, proposedWrites, proposedChanges, ...row }) => ({
    ...row,
    ...(proposedWrites !== null && {
      proposal: { writes: JSON.parse(proposedWrites), changes: JSON.parse(proposedChanges ?? '[]') },
    }),
    recordIds: JSON.parse(recordIds),
    values: JSON.parse(formValues),
    files: JSON.parse(files),
    basis: JSON.parse(row.basis ?? 'null'),
  }));
}

/** The id of the new request, or of the same request if it is still pending. */
export async function insertApprovalIfNew(
  sql: Transaction,
  approval: NewApproval,
): Promise<{ id: number; isNew: boolean }> {
  const { proposal } = approval;
  const writes = proposal ? JSON.stringify(proposal.writes) : null;
  const identity = [
    approval.userId,
    approval.collectionName,
    approval.actionName,
    JSON.stringify(approval.recordIds),
    JSON.stringify(approval.values),
  ];
  const [same] = await sql.all<{ id: number }>(
    `select id from approvals where status = 'pending' and user_id = ? and collection_name = ? and action_name = ?
       and record_ids = ? and form_values = ? and coalesce(token_id, 0) = ? and coalesce(proposed_writes, '') = ?`,
    ...identity,
    approval.tokenId ?? 0,
    writes ?? '',
  );
  if (same) return { id: same.id, isNew: false };

  const [row] = await sql.all<{ id: number }>(
    `insert into approvals (status, user_id, collection_name, action_name, record_ids, form_values,
       idempotency_key, token_id, channel, client, files, reasoning, created_at, basis, proposed_writes, proposed_changes)
     values ('pending', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id`,
    ...identity,
    approval.idempotencyKey,
    approval.tokenId,
    approval.channel,
    approval.client,
    JSON.stringify(approval.files),
    approval.reasoning,
    approval.createdAt,
    JSON.stringify(approval.basis),
    writes,
    proposal ? JSON.stringify(proposal.changes) : null,
  );
  if (!row) throw new Error('The store dropped the approval request');
  await insertApprovalWait(sql, row.id, approval.createdAt);

  return { id: row.id, isNew: true };
}

export async function findApproval(sql: Sql, id: number): Promise<Approval | undefined> {
  return (await query(sql, 'select * from approvals where id = ?', id))[0];
}

export function listApprovals(
  sql: Sql,
  filter: { id?: number; status?: ApprovalStatus; userId?: number; afterId?: number; dueBefore?: number },
  limit: number,
): Promise<Approval[]> {
  const { text, parameters } = where(
    ['id = ?', filter.id],
    ['status = ?', filter.status],
    ['user_id = ?', filter.userId],
    ['id < ?', filter.afterId],
    ['due_at < ?', filter.dueBefore],
  );

  return query(sql, `select * from approvals where ${text} order by id desc limit ?`, ...parameters, limit);
}

export async function decideIfPending(sql: Transaction, id: number, decision: Decision): Promise<boolean> {
  if (!(await endApprovalWaitIfOpen(sql, id))) return false;

  await sql.all(
    'update approvals set status = ?, decided_by = ?, decided_at = ?, comment = ?, basis = null where id = ?',
    decision.status,
    decision.decidedBy,
    decision.decidedAt,
    decision.comment,
    id,
  );

  return true;
}

export async function countPendingProposals(sql: Sql, userId: number): Promise<number> {
  const [row] = await sql.all<{ count: number }>(
    "select count(*) as count from approvals where status = 'pending' and user_id = ? and proposed_writes is not null",
    userId,
  );

  return row?.count ?? 0;
}

export async function setProposedChanges(sql: Transaction, id: number, changes: Change[]): Promise<void> {
  await sql.all('update approvals set proposed_changes = ? where id = ?', JSON.stringify(changes), id);
}

/** False if the request has been decided, or put again by somebody else, since `revision`. */
export async function isPendingAt(sql: Transaction, id: number, revision: number): Promise<boolean> {
  await lock(sql, `approval:${id}`);
  const approval = await findApproval(sql, id);

  return approval?.status === 'pending' && approval.basis?.revision === revision;
}

export async function setBasisIfPending(sql: Transaction, id: number, basis: ApprovalBasis): Promise<void> {
  await sql.all(
    "update approvals set basis = ? where id = ? and status = 'pending'",
    JSON.stringify(basis),
    id,
  );
}

/** If no outcome is recorded by `dueAt`, the process that ran the action has died. */
export async function setApprovalRun(
  sql: Transaction,
  id: number,
  { activityId, dueAt }: { activityId: number; dueAt: number },
): Promise<void> {
  await sql.all('update approvals set activity_id = ?, due_at = ? where id = ?', activityId, dueAt, id);
}

export async function settleApprovalIf(
  sql: Transaction,
  id: number,
  from: ApprovalStatus[],
  { status, message }: { status: ApprovalStatus; message: string },
): Promise<boolean> {
  const rows = await sql.all(
    `update approvals set status = ?, message = ? where id = ? and status in (${placeholders(from.length)})
     returning id`,
    status,
    message,
    id,
    ...from,
  );

  return rows.length > 0;
}

/** A basis and a proposal hold the values of the request's records, which nothing needs once it is decided. */
export async function deleteValuesOfDecided(
  sql: Transaction,
  collection: string,
  recordId: string,
): Promise<void> {
  await sql.all(
    `update approvals set basis = null
     where status <> 'pending' and collection_name = ? and replace(record_ids, ?, '') <> record_ids`,
    collection,
    JSON.stringify(recordId),
  );
  await sql.all(
    `update approvals set proposed_writes = '[]', proposed_changes = null
     where status <> 'pending' and replace(proposed_changes, ?, '') <> proposed_changes`,
    JSON.stringify({ collection, recordId }).slice(1, -1),
  );
}
