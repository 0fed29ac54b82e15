import type { Sql, Transaction } from './sql.ts';

export type LinkPurpose = 'first-admin' | 'invitation' | 'reset' | 'recovery' | 'sign-in';

export interface PasswordLink {
  purpose: LinkPurpose;
  /** Null for the first admin, who does not exist yet. */
  userId: number | null;
  expiresAt: number;
  /** The admin who was shown it to pass on. */
  shownTo?: number | null;
}

export async function insertLink(
  sql: Transaction,
  hash: string,
  link: PasswordLink,
  now: number,
): Promise<void> {
  // An expired invitation stays, to tell its user from one who was never meant to have a password.
  await sql.all("delete from links where expires_at <= ? and purpose <> 'invitation'", now);
  await sql.all(
    'insert into links (hash, purpose, user_id, expires_at) values (?, ?, ?, ?)',
    hash,
    link.purpose,
    link.userId,
    link.expiresAt,
  );
}

export async function findLinkIfValid(
  sql: Sql,
  hash: string,
  now: number,
): Promise<PasswordLink | undefined> {
  const [link] = await sql.all<PasswordLink>(
    'select purpose, user_id, expires_at, shown_to from links where hash = ? and expires_at > ?',
    hash,
    now,
  );

  return link;
}

/** True for only one of several callers. */
export async function deleteLinkIfPresent(sql: Transaction, hash: string): Promise<boolean> {
  return (await sql.all('delete from links where hash = ? returning purpose', hash)).length > 0;
}

export async function deleteLinksOf(sql: Transaction, userId: number): Promise<void> {
  await sql.all('delete from links where user_id = ?', userId);
}

export async function markLinkShown(sql: Transaction, hash: string, adminId: number): Promise<void> {
  await sql.all('update links set shown_to = ? where hash = ?', adminId, hash);
}

/** Nothing, for somebody who has no invitation. */
export async function findInvitationState(
  sql: Sql,
  userId: number,
  now: number,
): Promise<'open' | 'expired' | undefined> {
  const links = await sql.all<Pick<PasswordLink, 'expiresAt'>>(
    "select expires_at from links where user_id = ? and purpose = 'invitation'",
    userId,
  );
  if (links.length === 0) return undefined;

  return links.some(({ expiresAt }) => expiresAt > now) ? 'open' : 'expired';
}
