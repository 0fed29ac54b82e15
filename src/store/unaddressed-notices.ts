import type { Sql, Transaction } from './sql.ts';

export function listDueUnaddressed(
  sql: Sql,
  now: number,
  limit: number,
): Promise<{ id: number; notice: string }[]> {
  return sql.all(
    'select id, notice from unaddressed_notices where next_attempt_at <= ? order by id limit ?',
    now,
    limit,
  );
}

/** True for exactly one caller. */
export async function removeUnaddressedIfThere(sql: Transaction, id: number): Promise<boolean> {
  return (await sql.all('delete from unaddressed_notices where id = ? returning id', id)).length > 0;
}

export async function postponeUnaddressed(sql: Transaction, id: number, until: number): Promise<void> {
  await sql.all('update unaddressed_notices set next_attempt_at = ? where id = ?', until, id);
}
