import type { Lapse } from '../vocabulary.ts';
import type { Sql, Transaction } from './sql.ts';

/** An admin and the identity provider each have a say, and a user is enabled only while neither objects. */
export interface Disabling {
  isShutOut: boolean;
  lapse: Lapse | null;
}

export async function findDisabling(sql: Sql, userId: number): Promise<Disabling> {
  const [row] = await sql.all<{ lapse: Lapse | null; isShutOut: number }>(
    'select lapse, is_shut_out from users where id = ? and disabled_at is not null',
    userId,
  );
  if (!row) return { isShutOut: false, lapse: null };

  return { isShutOut: row.isShutOut === 1 || row.lapse === null, lapse: row.lapse };
}

/** Returns since when the user is disabled, if they are. */
export async function updateDisabling(
  sql: Transaction,
  userId: number,
  { isShutOut, lapse }: Disabling,
  now: number,
): Promise<number | null> {
  const [row] = await sql.all<{ disabledAt: number | null }>(
    `update users set is_shut_out = ?, lapse = ?, disabled_at = case when ? = 1 then coalesce(disabled_at, ?) end
     where id = ? returning disabled_at`,
    isShutOut ? 1 : 0,
    lapse,
    isShutOut || lapse !== null ? 1 : 0,
    now,
    userId,
  );

  return row?.disabledAt ?? null;
}
