import { setTimeout as sleep } from 'node:timers/promises';
import { sweepKeys } from '../../actions/once.ts';
import { sealNewEntries } from '../../audit/seal.ts';
import type { Core, Parts } from '../../core.ts';
import { MAIN_DATABASE } from '../../definition/catalog.ts';
import { settleAbandonedEffects } from '../../effects/recovery.ts';
import { sweepUploads } from '../../forms/uploads.ts';
import { sendNotices } from '../../notices/send.ts';
import { passOnTasks } from '../../runs/assignment.ts';
import { startDueRuns } from '../../runs/callbacks/owed-runs.ts';
import { fireDeadlines } from '../../runs/deadlines.ts';
import { followTriggers } from '../../runs/firing/follow.ts';
import { deleteSettledCallbacksBefore } from '../../store/callbacks.ts';
import { deleteEventsBefore } from '../../store/events.ts';
import { deleteEndedWindows } from '../../store/rate-windows.ts';
import { deleteRuntimesSeenBefore } from '../../store/runtimes.ts';
import { DAY_MS } from '../../vocabulary.ts';
import { applyRetention } from './retention.ts';

/** Work that the passing of time makes due. Any number of replicas may do it at once. */
export interface Chore {
  name: string;
  everyMs: number;
  perform(core: Core): Promise<unknown>;
}

function sweep(core: Parts<'store' | 'now'>): Promise<void> {
  return core.store.transaction(async (transaction) => {
    await deleteEndedWindows(transaction, core.now());
    await deleteEventsBefore(transaction, core.now() - 30 * DAY_MS);
    await deleteSettledCallbacksBefore(transaction, core.now() - 30 * DAY_MS);
    await deleteRuntimesSeenBefore(transaction, core.now() - 7 * DAY_MS);
  });
}

/** One for each database, so that none waits for another. */
export function schemaChores({ database }: Parts<'database'>): Chore[] {
  return [MAIN_DATABASE, ...(database.catalog().databases ?? [])].map((name) => ({
    name: `schema ${name}`.trim(),
    everyMs: 2000,
    perform: () => database.refresh(name),
  }));
}

export const SERVER_CHORES: Chore[] = [
  { name: 'deadlines', everyMs: 250, perform: fireDeadlines },
  { name: 'triggers', everyMs: 250, perform: followTriggers },
  { name: 'callbacks', everyMs: 1000, perform: startDueRuns },
  { name: 'notices', everyMs: 1000, perform: sendNotices },
  { name: 'seal', everyMs: 500, perform: sealNewEntries },
  { name: 'abandoned effects', everyMs: 2000, perform: settleAbandonedEffects },
  { name: 'action keys', everyMs: 3_600_000, perform: sweepKeys },
  { name: 'absences', everyMs: 30_000, perform: passOnTasks },
  { name: 'uploads', everyMs: 60_000, perform: sweepUploads },
  { name: 'retention', everyMs: 3_600_000, perform: applyRetention },
  { name: 'sweep', everyMs: 3_600_000, perform: sweep },
];

/** Performs the chore now and then at its interval. Resolves once `until` is aborted and the last round is over. */
export async function repeat(core: Core, chore: Chore, until: AbortSignal): Promise<void> {
  while (!until.aborted) {
    await chore
      .perform(core)
      .catch((err: unknown) => core.log.warn({ err, chore: chore.name }, 'A chore failed'));
    await sleep(chore.everyMs, undefined, { signal: until }).catch(() => {});
  }
}
