import type { Sql, Transaction } from './sql.ts';

export interface SlackAccount {
  /** The workspace's id and the member's. */
  account: string;
  accountName: string;
}

export async function findSlackAccount(sql: Sql, userId: number): Promise<SlackAccount | undefined> {
  const [found] = await sql.all<SlackAccount>(
    'select account, account_name from slack_links where user_id = ? and account is not null',
    userId,
  );

  return found;
}

export async function findLinkedUserId(sql: Sql, account: string): Promise<number | undefined> {
  const [found] = await sql.all<{ userId: number }>(
    'select user_id from slack_links where account = ?',
    account,
  );

  return found?.userId;
}

/** It replaces the user's earlier code. */
export async function saveLinkCode(
  sql: Transaction,
  userId: number,
  hash: string,
  expiresAt: number,
): Promise<void> {
  await sql.all(
    `insert into slack_links (user_id, code_hash, code_expires_at) values (?, ?, ?)
     on conflict (user_id) do update set code_hash = excluded.code_hash, code_expires_at = excluded.code_expires_at`,
    userId,
    hash,
    expiresAt,
  );
}

/** Uses the code up, and returns whose it was. The account leaves any user to whom it was linked. */
export async function linkIfCodeIsValid(
  sql: Transaction,
  hash: string,
  { account, accountName }: SlackAccount,
  now: number,
): Promise<number | undefined> {
  const [used] = await sql.all<{ userId: number }>(
    'update slack_links set code_hash = null where code_hash = ? and code_expires_at > ? returning user_id',
    hash,
    now,
  );
  if (!used) return undefined;

  await sql.all('delete from slack_links where account = ? and user_id <> ?', account, used.userId);
  await sql.all(
    'update slack_links set account = ?, account_name = ? where user_id = ?',
    account,
    accountName,
    used.userId,
  );

  return used.userId;
}

/** With any code that is unused. True if an account was linked. */
export async function deleteSlackLink(sql: Transaction, userId: number): Promise<boolean> {
  const [deleted] = await sql.all<Partial<SlackAccount>>(
    'delete from slack_links where user_id = ? returning account',
    userId,
  );

  return Boolean(deleted?.account);
}
