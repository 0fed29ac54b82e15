import { type Sql, type Transaction, where } from './sql.ts';

export async function hasAnyUser(sql: Sql): Promise<boolean> {
  return (await sql.all('select id from users where is_service = 0 limit 1')).length > 0;
}

export async function findPasswordHash(sql: Sql, userId: number): Promise<string | undefined> {
  const [row] = await sql.all<{ passwordHash: string | null }>(
    'select password_hash from users where id = ?',
    userId,
  );

  return row?.passwordHash ?? undefined;
}

export async function updatePasswordHash(
  sql: Transaction,
  userId: number,
  hash: string | null,
): Promise<void> {
  await sql.all('update users set password_hash = ? where id = ?', hash, userId);
}

export async function updateEmail(sql: Transaction, userId: number, email: string): Promise<void> {
  await sql.all('update users set email = ? where id = ?', email, userId);
}

export async function hasAdminWithPassword(sql: Sql): Promise<boolean> {
  const rows = await sql.all(
    "select id from users where level = 'admin' and disabled_at is null and password_hash is not null limit 1",
  );

  return rows.length > 0;
}

/** A session ends by expiring. Revoking its token would also stop the runs that were started with it. */
export async function expireSessions(
  sql: Transaction,
  filter: { userId: number; id?: number; exceptId?: number },
): Promise<void> {
  const { text, parameters } = where(
    ["kind = 'session' and expires_at > 0"],
    ['user_id = ?', filter.userId],
    ['id = ?', filter.id],
    ['id <> ?', filter.exceptId],
  );

  await sql.all(`update tokens set expires_at = 0 where ${text}`, ...parameters);
}

export async function uncountHit(sql: Transaction, name: string): Promise<void> {
  await sql.all('update rate_windows set hits = hits - 1 where name = ? and hits > 0', name);
}

export async function deleteWindowsBeginning(sql: Transaction, prefix: string): Promise<void> {
  await sql.all(`delete from rate_windows where substr(name, 1, ${prefix.length}) = ?`, prefix);
}
