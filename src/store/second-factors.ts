import type { Sql, Transaction } from './sql.ts';

export interface SecondFactor {
  /** The authenticator's secret, encrypted. */
  sealed: Buffer;
  /** The 30-second period of the last code that was accepted. */
  lastPeriod: number;
  recoveryHashes: string[];
}

export async function findSealedAuthenticator(sql: Sql, userId: number): Promise<Buffer | undefined> {
  const [row] = await sql.all<{ sealed: Buffer }>(
    'select sealed from second_factors where user_id = ?',
    userId,
  );

  return row?.sealed;
}

export async function countRecoveryCodes(sql: Sql, userId: number): Promise<number> {
  return (await sql.all('select 1 from recovery_codes where user_id = ?', userId)).length;
}

/** Whether there was one. */
export async function deleteSecondFactor(sql: Transaction, userId: number): Promise<boolean> {
  await sql.all('delete from recovery_codes where user_id = ?', userId);

  return (await sql.all('delete from second_factors where user_id = ? returning user_id', userId)).length > 0;
}

export async function replaceSecondFactor(
  sql: Transaction,
  userId: number,
  factor: SecondFactor,
): Promise<void> {
  await deleteSecondFactor(sql, userId);
  await sql.all(
    'insert into second_factors (user_id, sealed, last_period) values (?, ?, ?)',
    userId,
    factor.sealed,
    factor.lastPeriod,
  );
  for (const hash of factor.recoveryHashes)
    await sql.all('insert into recovery_codes (user_id, hash) values (?, ?)', userId, hash);
}

/** True for only one of several callers with the same period. */
export async function usePeriodIfLater(sql: Transaction, userId: number, period: number): Promise<boolean> {
  const rows = await sql.all(
    'update second_factors set last_period = ? where user_id = ? and last_period < ? returning user_id',
    period,
    userId,
    period,
  );

  return rows.length > 0;
}

/** True for only one of several callers. */
export async function deleteRecoveryCodeIfPresent(
  sql: Transaction,
  userId: number,
  hash: string,
): Promise<boolean> {
  const rows = await sql.all(
    'delete from recovery_codes where user_id = ? and hash = ? returning hash',
    userId,
    hash,
  );

  return rows.length > 0;
}
