import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Value } from '../definition/value.ts';
import { stands } from '../machine/run.ts';
import { listEvents, lockEvent, type StoredEvent, stopLookingForEvent } from '../store/events.ts';
import type { Sql, Store } from '../store/sql.ts';
import type { OpenRun } from './open-run.ts';

const EVENTS_AT_ONCE = 20;

/** A key is often a record's value, and `waits` holds none. */
export function eventDigest(name: string, key: string): string {
  return hash('sha256', JSON.stringify([name, key]), 'base64url');
}

/** Only other data, or another idempotency key, makes an event a new one. */
function repeats(event: StoredEvent, used: StoredEvent): boolean {
  const hasOwnKey = event.idempotencyKey !== null && event.idempotencyKey !== used.idempotencyKey;

  return (
    event.id === used.id || (!hasOwnKey && isDeepStrictEqual(JSON.parse(event.data), JSON.parse(used.data)))
  );
}

/** The oldest event since the run began that a team of its workflow sent, and that is new to the run. */
export async function findEventFor(
  sql: Sql,
  { run, plan, data }: OpenRun,
  digest: string,
): Promise<{ id: number; data: Value } | undefined> {
  const usedIds = new Set(
    run.history.filter(stands).flatMap(({ stepIndex }) => data.steps[stepIndex]?.eventId ?? []),
  );
  const filter = { digest, since: run.createdAt, teams: plan.workflow.teams };
  const used = usedIds.size > 0 ? await listEvents(sql, { ...filter, ids: [...usedIds] }, usedIds.size) : [];

  for (let afterId = 0; ; ) {
    const events = await listEvents(sql, { ...filter, afterId }, EVENTS_AT_ONCE);
    const event = events.find((each) => !used.some((other) => repeats(each, other)));
    if (event) return { id: event.id, data: JSON.parse(event.data) };
    if (events.length < EVENTS_AT_ONCE) return undefined;

    afterId = events.at(-1)?.id ?? afterId;
  }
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
