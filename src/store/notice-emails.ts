import type { NoticeChoice } from '../vocabulary.ts';
import { jsonRows, type Sql, type Transaction, where } from './sql.ts';
import { toUser, USER_COLUMNS, type User, type UserRow } from './users.ts';

/** One notice for one person. It is an email by itself, or a line of their next digest. */
export interface NoticeEmail {
  id: number;
  uid: string;
  userId: number;
  isForDigest: 0 | 1;
  attempts: number;
  subject: string;
  link: string;
}

export type Reader = User & { noticeChoice: NoticeChoice };

const COLUMNS = 'id, uid, user_id, is_for_digest, attempts, subject, link';

/** Everybody who could be told of something, or the one with this id. */
export async function listReaders(sql: Sql, id?: number): Promise<Reader[]> {
  const { text, parameters } = where(['disabled_at is null and is_service = 0'], ['id = ?', id]);
  const rows = await sql.all<UserRow & Pick<Reader, 'noticeChoice'>>(
    `select ${USER_COLUMNS}, notice_choice from users where ${text} order by id`,
    ...parameters,
  );

  return rows.map((row) => ({ ...toUser(row), noticeChoice: row.noticeChoice }));
}

export async function setNoticeChoice(sql: Transaction, userId: number, choice: NoticeChoice): Promise<void> {
  await sql.all('update users set notice_choice = ? where id = ?', choice, userId);
}

export async function insertEmail(
  sql: Transaction,
  email: Omit<NoticeEmail, 'id' | 'attempts'>,
  dueAt: number,
): Promise<void> {
  await sql.send(
    'insert into notice_emails (uid, user_id, is_for_digest, subject, link, next_attempt_at) values (?, ?, ?, ?, ?, ?)',
    email.uid,
    email.userId,
    email.isForDigest,
    email.subject,
    email.link,
    dueAt,
  );
}

export function listDueEmails(sql: Sql, now: number, limit: number): Promise<NoticeEmail[]> {
  return sql.all(
    `select ${COLUMNS} from notice_emails where next_attempt_at <= ? order by next_attempt_at, id limit ?`,
    now,
    limit,
  );
}

/** The email, or all of the digest that it belongs to, for one caller only. A crash leaves them due at `until`. */
export async function claimEmailsIfDue(
  sql: Transaction,
  { id, userId, isForDigest }: NoticeEmail,
  { now, until }: { now: number; until: number },
): Promise<NoticeEmail[]> {
  const rows = await sql.all<NoticeEmail>(
    `update notice_emails set attempts = attempts + 1, next_attempt_at = ?
     where ${isForDigest ? 'user_id = ? and is_for_digest = 1' : 'id = ?'} and next_attempt_at <= ?
     returning ${COLUMNS}`,
    until,
    isForDigest ? userId : id,
    now,
  );

  return rows.sort((one, other) => one.id - other.id);
}

const hasIdIn = (sql: Sql): string => `id in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)})`;
const idsOf = (emails: NoticeEmail[]): string => JSON.stringify(emails.map(({ id }) => [id]));

export async function postponeEmails(sql: Transaction, emails: NoticeEmail[], until: number): Promise<void> {
  await sql.all(`update notice_emails set next_attempt_at = ? where ${hasIdIn(sql)}`, until, idsOf(emails));
}

export async function deleteEmails(sql: Transaction, emails: NoticeEmail[]): Promise<void> {
  await sql.all(`delete from notice_emails where ${hasIdIn(sql)}`, idsOf(emails));
}
