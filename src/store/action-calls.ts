import type { ErrorCode } from '../errors.ts';
import type { Sql, Transaction } from './sql.ts';

export interface CallKey {
  userId: number;
  idempotencyKey: string;
  digest: string;
}

export type CallAnswer = { message: string; errorCode?: ErrorCode } | { approvalId: number };

export interface KeyedCall {
  digest: string;
  createdAt: number;
  /** Nothing while the action runs, or if its process died. */
  answer?: CallAnswer;
}

export async function findCall(
  sql: Sql,
  { userId, idempotencyKey }: CallKey,
): Promise<KeyedCall | undefined> {
  const [row] = await sql.all<{ digest: string; createdAt: number; answer: string | null }>(
    'select digest, created_at, answer from action_calls where user_id = ? and idempotency_key = ?',
    userId,
    idempotencyKey,
  );

  return row && { ...row, answer: row.answer === null ? undefined : JSON.parse(row.answer) };
}

export async function insertCallIfNew(sql: Transaction, key: CallKey, now: number): Promise<boolean> {
  const rows = await sql.all(
    `insert into action_calls (user_id, idempotency_key, digest, created_at) values (?, ?, ?, ?)
     on conflict do nothing returning user_id`,
    key.userId,
    key.idempotencyKey,
    key.digest,
    now,
  );

  return rows.length > 0;
}

/** With no answer, the key is free again. */
export async function settleCall(
  sql: Transaction,
  { userId, idempotencyKey }: CallKey,
  answer?: CallAnswer,
): Promise<void> {
  const isKey = 'user_id = ? and idempotency_key = ?';

  await (answer
    ? sql.all(
        `update action_calls set answer = ? where ${isKey}`,
        JSON.stringify(answer),
        userId,
        idempotencyKey,
      )
    : sql.all(`delete from action_calls where ${isKey}`, userId, idempotencyKey));
}

export async function deleteCallsBefore(sql: Transaction, cutoff: number): Promise<void> {
  await sql.all('delete from action_calls where created_at < ?', cutoff);
}
