import type { Sql, Transaction } from './sql.ts';

export interface CredentialKey {
  userId: number;
  connector: string;
}

export async function findSealedCredentials(
  sql: Sql,
  { userId, connector }: CredentialKey,
): Promise<Buffer | undefined> {
  const query = 'select sealed from connector_credentials where user_id = ? and connector = ?';

  return (await sql.all<{ sealed: Buffer }>(query, userId, connector))[0]?.sealed;
}

export async function saveSealedCredentials(
  sql: Transaction,
  key: CredentialKey,
  sealed: Buffer,
): Promise<void> {
  await sql.all(
    `insert into connector_credentials (user_id, connector, sealed) values (?, ?, ?)
     on conflict (user_id, connector) do update set sealed = excluded.sealed`,
    key.userId,
    key.connector,
    sealed,
  );
}

export async function deleteCredentialsIfPresent(
  sql: Transaction,
  { userId, connector }: CredentialKey,
): Promise<boolean> {
  const query = 'delete from connector_credentials where user_id = ? and connector = ? returning connector';

  return (await sql.all(query, userId, connector)).length > 0;
}
