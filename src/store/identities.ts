import type { Sql, Transaction } from './sql.ts';

/** Who somebody is at an identity provider. */
export interface Identity {
  issuer: string;
  subject: string;
}

export interface Binding {
  userId: number;
  /** The user is disabled only for being in no mapped group, so a group enables them again. */
  hasLapsed: boolean;
}

export async function findBinding(sql: Sql, { issuer, subject }: Identity): Promise<Binding | undefined> {
  const [row] = await sql.all<{ userId: number; hasLapsed: number }>(
    'select user_id, has_lapsed from identities where issuer = ? and subject = ?',
    issuer,
    subject,
  );

  return row && { userId: row.userId, hasLapsed: row.hasLapsed === 1 };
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

export async function setLapsed(sql: Transaction, userId: number, hasLapsed: boolean): Promise<void> {
  await sql.all('update identities set has_lapsed = ? where user_id = ?', hasLapsed ? 1 : 0, userId);
}

/** Whether there were any. */
export async function deleteIdentitiesOf(sql: Transaction, userId: number): Promise<boolean> {
  return (await sql.all('delete from identities where user_id = ? returning issuer', userId)).length > 0;
}
