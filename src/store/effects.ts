import type { Sql, Transaction } from './sql.ts';

/**
 * An effect outside a run that has been announced, and whose outcome is not known yet. Its actor, plan and values
 * are those of its entry in the activity log. A step's effect needs no such row: its run says that it is in flight.
 */
export interface OpenEffect {
  entryId: number;
  receipt: string | null;
  /** From then on, whoever announced it can no longer be at work on it. */
  abandonedAt: number;
}

/** What an outcome repeats of the pending entry that it settles. */
export interface Announcement {
  id: number;
  action: string;
  label: string;
  collectionName: string | null;
  runId: number | null;
}

const ANNOUNCEMENT = 'activity.id, action, label, collection_name, run_id';

export async function insertOpenEffect(
  sql: Transaction,
  { entryId, receipt, abandonedAt }: OpenEffect,
): Promise<void> {
  await sql.all(
    'insert into open_effects (entry_id, receipt, abandoned_at) values (?, ?, ?)',
    entryId,
    receipt,
    abandonedAt,
  );
}

/** True for exactly one caller. */
export async function closeEffectIfOpen(sql: Transaction, entryId: number): Promise<boolean> {
  return (
    (await sql.all('delete from open_effects where entry_id = ? returning entry_id', entryId)).length > 0
  );
}

export async function abandonEffect(sql: Transaction, entryId: number): Promise<void> {
  await sql.all('update open_effects set abandoned_at = 0 where entry_id = ?', entryId);
}

/** For a store that only one server can have open, at that server's start. */
export async function abandonAllEffects(sql: Transaction): Promise<void> {
  await sql.all('update open_effects set abandoned_at = 0');
}

export function listAbandonedEffects(
  sql: Sql,
  now: number,
  limit: number,
): Promise<(Announcement & Pick<OpenEffect, 'receipt'>)[]> {
  return sql.all(
    `select ${ANNOUNCEMENT}, receipt from open_effects join activity on activity.id = entry_id
     where abandoned_at <= ? order by entry_id limit ?`,
    now,
    limit,
  );
}

/** A run has one effect in flight at a time. Its other pending entries are writes of that effect's action. */
export async function findAnnouncementOfRun(sql: Sql, runId: number): Promise<Announcement | undefined> {
  const [found] = await sql.all<Announcement>(
    `select ${ANNOUNCEMENT} from activity
     where run_id = ? and status = 'pending' and id not in (select entry_id from open_effects)
       and not exists (select 1 from activity outcome where outcome.outcome_of = activity.id)
     order by id desc limit 1`,
    runId,
  );

  return found;
}
