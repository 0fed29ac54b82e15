import type { Values } from '../definition/value.ts';
import type { Sql, Transaction } from './sql.ts';

/** A run that an acknowledged callback is still owed. */
export interface OwedRun {
  /** Of the webhook, the callback's id and the route. */
  digest: string;
  webhook: string;
  /** Names the callback in the activity log. */
  detail: string;
  runAs: string;
  workflow: string;
  recordId?: string;
  inputs: Values;
  attempts: number;
}

/** False if this route has had this callback before. */
export async function insertCallbackIfNew(sql: Transaction, digest: string, now: number): Promise<boolean> {
  const rows = await sql.all(
    'insert into callbacks (digest, received_at) values (?, ?) on conflict do nothing returning digest',
    digest,
    now,
  );

  return rows.length > 0;
}

export async function oweRun(sql: Transaction, owed: OwedRun, dueAt: number): Promise<void> {
  await sql.all(
    'update callbacks set workflow = ?, owed = ?, next_attempt_at = ? where digest = ?',
    owed.workflow,
    JSON.stringify(owed),
    dueAt,
    owed.digest,
  );
}

/** Those that have been due the longest come first. */
export async function listOwedRuns(sql: Sql, now: number, limit: number): Promise<OwedRun[]> {
  const rows = await sql.all<{ owed: string; attempts: number }>(
    'select owed, attempts from callbacks where next_attempt_at <= ? order by next_attempt_at, received_at limit ?',
    now,
    limit,
  );

  return rows.map(({ owed, attempts }) => ({ ...JSON.parse(owed), attempts }));
}

/** True for one caller. The row stays, without the callback's values, so that a repeat is known. */
export async function settleIfOwed(sql: Transaction, digest: string): Promise<boolean> {
  const rows = await sql.all(
    'update callbacks set owed = null, next_attempt_at = null where digest = ? and owed is not null returning digest',
    digest,
  );

  return rows.length > 0;
}

/** True for one caller. The sender may then deliver the callback again. */
export async function forgetIfOwed(sql: Transaction, digest: string): Promise<boolean> {
  const rows = await sql.all(
    'delete from callbacks where digest = ? and owed is not null returning digest',
    digest,
  );

  return rows.length > 0;
}

export async function postponeOwedRun(sql: Transaction, digest: string, until: number): Promise<void> {
  await sql.all(
    'update callbacks set attempts = attempts + 1, next_attempt_at = ? where digest = ? and owed is not null',
    until,
    digest,
  );
}

export async function postponeOwedRunsOf(sql: Transaction, workflow: string, until: number): Promise<void> {
  await sql.all(
    'update callbacks set next_attempt_at = ? where workflow = ? and next_attempt_at < ?',
    until,
    workflow,
    until,
  );
}

export async function deleteSettledCallbacksBefore(sql: Transaction, cutoff: number): Promise<void> {
  await sql.all('delete from callbacks where received_at < ? and owed is null', cutoff);
}
