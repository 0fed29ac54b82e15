import { jsonRows, type Sql, type Transaction } from './sql.ts';
import { IS_TRIGGER, type TriggerKey } from './trigger-states.ts';

/** A run that a schedule or a watch owes. The transaction that starts the run deletes it. */
export interface Firing {
  id: number;
  /** Empty for a workflow with no collection. */
  recordId: string;
  dueAt: number;
}

function asRows(ids: string[]): string {
  return JSON.stringify(ids.map((id, position) => [id, position]));
}

/** In the order given. A record that is still owed a run keeps its place. */
export async function insertFirings(
  sql: Transaction,
  key: TriggerKey,
  ids: string[],
  dueAt: number,
): Promise<void> {
  await sql.all(
    `insert into firings (workflow_id, type, record_id, due_at)
     select ?, ?, value ->> 0, ? from ${jsonRows(sql)} where true order by cast(value ->> 1 as integer)
     on conflict do nothing`,
    key.workflowId,
    key.type,
    dueAt,
    asRows(ids),
  );
}

/** To the members on which this trigger has started no run. Says whether there were any. */
export async function oweRunsToPassedOver(
  sql: Transaction,
  key: TriggerKey,
  dueAt: number,
): Promise<boolean> {
  const served = await sql.all<{ recordId: string }>(
    'select distinct record_id from runs where workflow_id = ? and trigger_type = ?',
    key.workflowId,
    key.type,
  );
  const members = await listMembers(sql, key);

  for (const { recordId } of served) members.delete(recordId);
  await insertFirings(sql, key, [...members].sort(new Intl.Collator('en', { numeric: true }).compare), dueAt);

  return members.size > 0;
}

export function listFirings(sql: Sql, key: TriggerKey, now: number, limit: number): Promise<Firing[]> {
  return sql.all(
    `select id, record_id, due_at from firings where ${IS_TRIGGER} and not_before <= ? order by id limit ?`,
    key.workflowId,
    key.type,
    now,
    limit,
  );
}

export async function countFirings(sql: Sql, { workflowId, type }: TriggerKey): Promise<number> {
  const [row] = await sql.all<{ count: number }>(
    `select count(*) as count from firings where ${IS_TRIGGER}`,
    workflowId,
    type,
  );

  return row?.count ?? 0;
}

/** True for exactly one caller. */
export async function deleteFiringIfPresent(sql: Transaction, id: number): Promise<boolean> {
  return (await sql.all('delete from firings where id = ? returning id', id)).length > 0;
}

export async function postponeFiring(sql: Transaction, id: number, until: number): Promise<void> {
  await sql.all('update firings set not_before = ? where id = ?', until, id);
}

/** For a watch, the records that were in its segment when it last looked. For a schedule, those that had their one run. */
export async function listMembers(sql: Sql, { workflowId, type }: TriggerKey): Promise<Set<string>> {
  const rows = await sql.all<{ recordId: string }>(
    `select record_id from trigger_members where ${IS_TRIGGER}`,
    workflowId,
    type,
  );

  return new Set(rows.map(({ recordId }) => recordId));
}

export async function isMember(sql: Sql, { workflowId, type }: TriggerKey, id: string): Promise<boolean> {
  const query = `select record_id from trigger_members where ${IS_TRIGGER} and record_id = ?`;

  return (await sql.all(query, workflowId, type, id)).length > 0;
}

export async function insertMembers(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  ids: string[],
): Promise<void> {
  await sql.all(
    `insert into trigger_members select ?, ?, value ->> 0 from ${jsonRows(sql)} where true on conflict do nothing`,
    workflowId,
    type,
    asRows(ids),
  );
}

export async function deleteMembers(
  sql: Transaction,
  { workflowId, type }: TriggerKey,
  ids: string[],
): Promise<void> {
  await sql.all(
    `delete from trigger_members where ${IS_TRIGGER} and record_id in (select value ->> 0 from ${jsonRows(sql)})`,
    workflowId,
    type,
    asRows(ids),
  );
}
