import type { Link, Sql, Transaction } from './sql.ts';

export interface Notice {
  id: number;
  inbox: string;
  message: string;
  attempts: number;
}

/** Adds the notices to a chain, after its link `head`. */
export function noticeLinks(notices: Pick<Notice, 'inbox' | 'message'>[], head: string, now: number): Link[] {
  return notices.map(({ inbox, message }, index) => ({
    name: `notice${index}`,
    reads: [head],
    text: `insert into outbox (inbox, message, next_attempt_at) select ?, ?, ? from ${head}`,
    parameters: [inbox, message, now],
  }));
}

export async function insertNotice(
  sql: Transaction,
  notice: Pick<Notice, 'inbox' | 'message'>,
  now: number,
): Promise<void> {
  await sql.all(
    'insert into outbox (inbox, message, next_attempt_at) values (?, ?, ?)',
    notice.inbox,
    notice.message,
    now,
  );
}

export async function listInboxesWithDueNotices(sql: Sql, now: number): Promise<string[]> {
  const rows = await sql.all<{ inbox: string }>(
    'select distinct inbox from outbox where next_attempt_at <= ?',
    now,
  );

  return rows.map(({ inbox }) => inbox);
}

export function listDueNotices(sql: Sql, inbox: string, now: number, limit: number): Promise<Notice[]> {
  return sql.all(
    'select id, inbox, message, attempts from outbox where inbox = ? and next_attempt_at <= ? order by id limit ?',
    inbox,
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
