import type { NoticeChoice } from '../vocabulary.ts';
import { hasIdIn, idsOf } from './outbox.ts';
import { type Sql, type Transaction, where } from './sql.ts';
import { toUser, USER_COLUMNS, type User, type UserRow } from './users.ts';
import { isSettledIn, type TaskRef } from './waits.ts';

/** One notice for one person. It is an email by itself, or a line of one with others. */
export interface NoticeEmail {
  id: number;
  uid: string;
  userId: number;
  isForDigest: 0 | 1;
  attempts: number;
  dueAt: number;
  subject: string;
  link: string;
}

export type Reader = User & { noticeChoice: NoticeChoice };

/** A person's emails of one kind. `address` names their turn. */
export type Mailbox = Pick<NoticeEmail, 'userId' | 'isForDigest'> & { address: string };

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
  task: TaskRef | undefined,
): Promise<void> {
  await sql.send(
    `insert into notice_emails (uid, user_id, is_for_digest, subject, link, next_attempt_at, run_id, step_index, since)
     values (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    email.uid,
    email.userId,
    email.isForDigest,
    email.subject,
    email.link,
    email.dueAt,
    task?.runId ?? null,
    task?.stepIndex ?? null,
    task?.since ?? null,
  );
}

/** Those with emails that are due, and whose turn is free. */
export function listDueMailboxes(sql: Sql, now: number, limit: number): Promise<Mailbox[]> {
  return sql.all(
    `select user_id, is_for_digest, address from (
       select user_id, is_for_digest, min(id) as first_id,
         'email:' || cast(user_id as text) || ':' || cast(is_for_digest as text) as address
       from notice_emails where next_attempt_at <= ? group by user_id, is_for_digest
     ) as due
     where not exists (select 1 from notice_turns where notice_turns.address = due.address and next_at > ?)
     order by first_id limit ?`,
    now,
    now,
    limit,
  );
}

export async function deleteEmailsOfSettledTasks(sql: Transaction, { userId }: Mailbox): Promise<void> {
  await sql.all(
    `delete from notice_emails where user_id = ? and run_id is not null and ${isSettledIn('notice_emails')}`,
    userId,
  );
}

export function listDueEmails(
  sql: Sql,
  { userId, isForDigest }: Mailbox,
  now: number,
): Promise<NoticeEmail[]> {
  return sql.all(
    `select id, uid, user_id, is_for_digest, attempts, subject, link, next_attempt_at as due_at from notice_emails
     where user_id = ? and is_for_digest = ? and next_attempt_at <= ? order by id`,
    userId,
    isForDigest,
    now,
  );
}

export async function countAttempt(sql: Transaction, emails: NoticeEmail[]): Promise<void> {
  await sql.all(`update notice_emails set attempts = attempts + 1 where ${hasIdIn(sql)}`, idsOf(emails));
}

export async function deleteEmails(sql: Transaction, emails: NoticeEmail[]): Promise<void> {
  await sql.all(`delete from notice_emails where ${hasIdIn(sql)}`, idsOf(emails));
}
