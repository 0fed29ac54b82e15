import type { Sql, Transaction } from './sql.ts';

export interface SecondFactor {
  /** The authenticator's secret, encrypted. */
  sealed: Buffer;
  /** The 30-second period of the last code that was accepted. */
  lastPeriod: number;
  recoveryHashes: string[];
  setAt: number;
}

type StoredFactor = Pick<SecondFactor, 'sealed' | 'setAt'> & {
  /** The latest session that a recovery code opened. */
  recoveredSessionId: number | null;
};

export async function findSecondFactor(sql: Sql, userId: number): Promise<StoredFactor | undefined> {
  const [row] = await sql.all<StoredFactor>(
    'select sealed, set_at, recovered_session_id from second_factors where user_id = ?',
    userId,
  );

  return row;
}

export async function markRecoveredSession(
  sql: Transaction,
  userId: number,
  sessionId: number,
): Promise<void> {
  await sql.all('update second_factors set recovered_session_id = ? where user_id = ?', sessionId, userId);
}

export async function listRecoveryHashes(sql: Sql, userId: number): Promise<string[]> {
  const rows = await sql.all<{ hash: string }>('select hash from recovery_codes where user_id = ?', userId);

  return rows.map(({ hash }) => hash);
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
    'insert into second_factors (user_id, sealed, last_period, set_at) values (?, ?, ?, ?)',
    userId,
    factor.sealed,
    factor.lastPeriod,
    factor.setAt,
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
