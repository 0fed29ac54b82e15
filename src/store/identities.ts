import type { Sql, Transaction } from './sql.ts';

/** Who somebody is at an identity provider. */
export interface Identity {
  issuer: string;
  subject: string;
}

/** What is known of a user at one provider. */
export interface Binding extends Identity {
  userId: number;
  /** What the provider is asked again with, encrypted. */
  sealedGrant: Buffer | null;
  /** The mapped groups that its claims last named. */
  claimedGroups: string[];
  vouchedAt: number;
  askedAt: number;
  /** Set while a server is asking. */
  askingSince: number | null;
}

export async function findBinding(
  sql: Sql,
  key: Identity | { issuer: string; userId: number },
): Promise<Binding | undefined> {
  const [row] = await sql.all<Omit<Binding, 'claimedGroups'> & { claimedGroups: string }>(
    `select issuer, subject, user_id, sealed_grant, claimed_groups, vouched_at, asked_at, asking_since
     from identities where issuer = ? and ${'subject' in key ? 'subject' : 'user_id'} = ?`,
    key.issuer,
    'subject' in key ? key.subject : key.userId,
  );

  return row && { ...row, claimedGroups: JSON.parse(row.claimedGroups) };
}

/** True for only one of several callers who have read the same binding. */
export async function beginAskingIfUnchanged(
  sql: Transaction,
  binding: Binding,
  now: number,
): Promise<boolean> {
  const rows = await sql.all(
    `update identities set asking_since = ?
     where issuer = ? and subject = ? and asked_at = ? and coalesce(asking_since, 0) = ? returning user_id`,
    now,
    binding.issuer,
    binding.subject,
    binding.askedAt,
    binding.askingSince ?? 0,
  );

  return rows.length > 0;
}

export async function recordAsking(
  sql: Transaction,
  { issuer, subject }: Identity,
  sealedGrant: Buffer | null,
  now: number,
): Promise<void> {
  await sql.all(
    'update identities set sealed_grant = ?, asked_at = ?, asking_since = null where issuer = ? and subject = ?',
    sealedGrant,
    now,
    issuer,
    subject,
  );
}

export async function recordVouching(
  sql: Transaction,
  { issuer, subject }: Identity,
  now: number,
): Promise<void> {
  await sql.all(
    'update identities set vouched_at = ? where issuer = ? and subject = ?',
    now,
    issuer,
    subject,
  );
}

export async function updateClaimedGroups(
  sql: Transaction,
  { issuer, subject }: Identity,
  groups: string[],
): Promise<void> {
  await sql.all(
    'update identities set claimed_groups = ? where issuer = ? and subject = ?',
    JSON.stringify(groups),
    issuer,
    subject,
  );
}

export async function hasIdentityAt(sql: Sql, issuer: string, userId: number): Promise<boolean> {
  const rows = await sql.all('select 1 from identities where user_id = ? and issuer = ?', userId, issuer);

  return rows.length > 0;
}

export async function insertIdentity(sql: Transaction, identity: Identity, userId: number): Promise<void> {
  await sql.all(
    'insert into identities (issuer, subject, user_id) values (?, ?, ?)',
    identity.issuer,
    identity.subject,
    userId,
  );
}

/** Whether there were any. */
export async function deleteIdentitiesOf(sql: Transaction, userId: number): Promise<boolean> {
  return (await sql.all('delete from identities where user_id = ? returning issuer', userId)).length > 0;
}
