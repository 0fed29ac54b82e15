import { hash } from 'node:crypto';
import type { Value } from '../definition/value.ts';
import { stands } from '../machine/run.ts';
import { findOldestEvent, lockEvent, stopLookingForEvent } from '../store/events.ts';
import type { Sql, Store } from '../store/sql.ts';
import type { OpenRun } from './open-run.ts';

/** A key is often a record's value, and `waits` holds none. */
export function eventDigest(name: string, key: string): string {
  return hash('sha256', JSON.stringify([name, key]), 'base64url');
}

/** The oldest event since the run began that a team of its workflow sent, and that the run has not yet used. */
export async function findEventFor(
  sql: Sql,
  { run, plan, data }: OpenRun,
  digest: string,
): Promise<{ id: number; data: Value } | undefined> {
  const exceptIds = run.history
    .filter(stands)
    .flatMap(({ stepIndex }) => data.steps[stepIndex]?.eventId ?? []);
  const event = await findOldestEvent(sql, {
    digest,
    since: run.createdAt,
    teams: plan.workflow.teams,
    exceptIds,
  });

  return event && { id: event.id, data: JSON.parse(event.data) };
}

/** If it has not, the wait costs nothing more until a sender wakes it. */
export function hasEventArrived(
  store: Store,
  open: OpenRun,
  stepIndex: number,
  digest: string,
): Promise<boolean> {
  return store.transaction(async (transaction) => {
    await lockEvent(transaction, digest);
    if (await findEventFor(transaction, open, digest)) return true;

    await stopLookingForEvent(transaction, open.run.id, stepIndex);

    return false;
  });
}
