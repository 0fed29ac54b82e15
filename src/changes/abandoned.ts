import { SYSTEM } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { findMark, setMark } from '../store/marks.ts';
import { lock } from '../store/migrate.ts';
import { lastEntryIdBefore, listEntriesWithoutOutcome } from '../store/pending-entries.ts';

const BATCH = 5000;
/** On top of the time limits, for an outcome to be recorded. */
const GRACE_MS = 10_000;
const INTERRUPTED = 'It was interrupted before its outcome was recorded, and may or may not have happened.';

/** Before this time, nobody can still be at work on an entry. A SQLite store has had no server but this one since. */
function abandonedBefore({
  store,
  activity,
  settings: { limits },
  now,
}: Parts<'settings' | 'store' | 'activity' | 'now'>): number {
  const overdue = now() - (limits.callSeconds + 2 * limits.querySeconds) * 1000 - GRACE_MS;

  return store.dialect === 'sqlite' ? Math.max(overdue, activity.openedAt) : overdue;
}

/** Gives the outcome `unknown` to each entry that a crash left pending. One that comes late still supersedes it. */
export async function settleAbandonedEntries(
  parts: Parts<'settings' | 'store' | 'activity' | 'draining' | 'now'>,
): Promise<void> {
  const { store, activity, draining } = parts;
  const time = abandonedBefore(parts);
  let afterId = (await findMark(store, 'settled-until')) ?? 0;
  let isAllSettled = true;

  while (!draining.aborted) {
    const lastId = await lastEntryIdBefore(store, afterId, time, BATCH);
    if (lastId <= afterId) return;

    await store.transaction(async (transaction) => {
      await lock(transaction, 'abandoned-entries');

      for (const entry of await listEntriesWithoutOutcome(transaction, afterId, lastId)) {
        const { id: outcomeOf, action, label, runId, isRunGoing } = entry;
        const outcome = { action, label, runId, outcomeOf, status: 'unknown', detail: INTERRUPTED } as const;

        if (isRunGoing) isAllSettled = false;
        else await activity.write(transaction, SYSTEM, outcome);
      }

      if (isAllSettled) await setMark(transaction, 'settled-until', lastId);
    });
    afterId = lastId;
  }
}
