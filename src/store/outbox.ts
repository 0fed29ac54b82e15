import type { Sql, Transaction } from './sql.ts';

export interface Notice {
  id: number;
  inbox: string;
  message: string;
  attempts: number;
}

export async function insertNotice(
  sql: Transaction,
  inbox: string,
  message: string,
  now: number,
): Promise<void> {
  await sql.all('insert into outbox (inbox, message, next_attempt_at) values (?, ?, ?)', inbox, message, now);
}

export function listDueNotices(sql: Sql, now: number, limit: number): Promise<Notice[]> {
  return sql.all(
    'select id, inbox, message, attempts from outbox where next_attempt_at <= ? order by id limit ?',
    now,
    limit,
  );
}

/** Books the next attempt before this one is made, so one replica sends and a crash only delays. */
export async function claimNoticeIfUntouched(
  sql: Transaction,
  notice: Notice,
  retryAt: number,
): Promise<boolean> {
  const rows = await sql.all(
    'update outbox set attempts = attempts + 1, next_attempt_at = ? where id = ? and attempts = ? returning id',
    retryAt,
    notice.id,
    notice.attempts,
  );

  return rows.length > 0;
}

export async function deleteNotice(sql: Transaction, id: number): Promise<void> {
  await sql.all('delete from outbox where id = ?', id);
}
