import type { Sql, Transaction } from './sql.ts';

export interface BatchKey {
  userId: number;
  workflowId: string;
  idempotencyKey: string;
}

export interface BatchResult {
  runs: { recordId: string; runId: number }[];
  refused: { recordId: string; reason: string }[];
}

export interface Batch {
  digest: string;
  result: BatchResult;
}

export async function findBatch(sql: Sql, key: BatchKey): Promise<Batch | undefined> {
  const [row] = await sql.all<{ digest: string; result: string }>(
    'select digest, result from batches where user_id = ? and workflow_id = ? and idempotency_key = ?',
    key.userId,
    key.workflowId,
    key.idempotencyKey,
  );

  return row && { digest: row.digest, result: JSON.parse(row.result) };
}

export async function insertBatch(sql: Transaction, key: BatchKey, batch: Batch, now: number): Promise<void> {
  await sql.all(
    `insert into batches (user_id, workflow_id, idempotency_key, digest, result, created_at)
     values (?, ?, ?, ?, ?, ?)`,
    key.userId,
    key.workflowId,
    key.idempotencyKey,
    batch.digest,
    JSON.stringify(batch.result),
    now,
  );
}

export async function deleteBatchesBefore(sql: Transaction, cutoff: number): Promise<void> {
  await sql.all('delete from batches where created_at < ?', cutoff);
}
