import { CountersignError } from '../errors.ts';
import { IS_ACTIVE_RUN_OF_USER } from './run-lists.ts';
import type { ChainLink, Condition, Sql, Transaction } from './sql.ts';

export interface Rate {
  name: string;
  limit: number;
  windowMs: number;
  /** Completes "Too many …". */
  what: string;
}

/** How far the clocks of two replicas may differ. */
const CLOCK_SKEW_MS = 5000;

/** A window that ends further off than its own length was opened before the clock was set back. */
const IS_OVER = `rate_windows.ends_at <= ? or rate_windows.ends_at > excluded.ends_at + ${CLOCK_SKEW_MS}`;

/** Counts hits in a window that all replicas share, and returns the refusal if they are too many. */
export async function countHit(
  sql: Transaction,
  rate: Rate,
  now: number,
  hits = 1,
): Promise<CountersignError | undefined> {
  const [window] = await sql.all<{ hits: number; endsAt: number }>(
    `insert into rate_windows (name, hits, ends_at) values (?, ?, ?)
     on conflict (name) do update set
       hits = case when ${IS_OVER} then 0 else rate_windows.hits end + excluded.hits,
       ends_at = case when ${IS_OVER} then excluded.ends_at else rate_windows.ends_at end
     returning hits, ends_at`,
    rate.name,
    hits,
    now + rate.windowMs,
    now,
    now,
  );
  if (!window || window.hits <= rate.limit) return undefined;

  const retryAfterSeconds = Math.max(1, Math.ceil((window.endsAt - now) / 1000));

  return new CountersignError(
    'rate_limited',
    `Too many ${rate.what}. Try again in ${retryAfterSeconds} seconds.`,
    {
      retryAfterSeconds,
    },
  );
}

/**
 * Holds if the rate's window is open with room for a hit, and the user is surely below `activeRuns`. It locks the
 * window. A statement that had to wait for that lock cannot see the runs started meanwhile, but it sees their hits.
 */
export function hasRoomForRun(
  { dialect }: Sql,
  { rate, userId, activeRuns }: { rate: Rate; userId: number; activeRuns: number },
  now: number,
): Condition {
  return [
    `exists (
      select 1 from rate_windows latest join rate_windows seen on seen.name = latest.name
      where latest.name = ? and latest.ends_at = seen.ends_at and latest.ends_at > ? and latest.ends_at <= ?
        and latest.hits < ?
        and latest.hits - seen.hits + (select count(*) from runs where ${IS_ACTIVE_RUN_OF_USER}) < ?
      ${dialect === 'postgres' ? 'for update of latest' : ''})`,
    rate.name,
    now,
    now + rate.windowMs + CLOCK_SKEW_MS,
    rate.limit,
    userId,
    activeRuns,
  ];
}

/** Counts a hit in a window that is open, if the link `head` has returned a row. */
export function hitLink({ name }: Rate, head: string): ChainLink {
  return {
    name: 'hit',
    reads: [head],
    text: `update rate_windows set hits = hits + 1 where name = ? and exists (select 1 from ${head})`,
    parameters: [name],
  };
}

export async function deleteEndedWindows(sql: Transaction, now: number): Promise<void> {
  await sql.all('delete from rate_windows where ends_at <= ?', now);
}
