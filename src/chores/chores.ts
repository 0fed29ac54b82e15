import { setTimeout as sleep } from 'node:timers/promises';
import { sealNewEntries } from '../audit/seal.ts';
import type { Core } from '../core/core.ts';
import { fireDeadlines } from '../runs/deadlines.ts';
import { deleteEndedWindows } from '../store/rate-windows.ts';
import { deleteDataOfEndedRuns } from '../store/runs.ts';
import { deleteRuntimesSeenBefore } from '../store/runtimes.ts';
import { sendNotices } from './notices.ts';

/** Work that the passing of time makes due. Any number of replicas may do it at once. */
export interface Chore {
  name: string;
  everyMs: number;
  perform(core: Core): Promise<void>;
}

const DAY_MS = 86_400_000;
const RETENTION_BATCH = 500;

export async function applyRetention(core: Core): Promise<void> {
  const days = core.settings.retention.stepResultDays;
  if (days === undefined) return;

  const cutoff = core.now() - days * DAY_MS;
  let removed = RETENTION_BATCH;
  while (removed === RETENTION_BATCH && !core.draining.aborted) {
    removed = await core.store.transaction((transaction) =>
      deleteDataOfEndedRuns(transaction, cutoff, RETENTION_BATCH),
    );
  }
}

function sweep(core: Core): Promise<void> {
  return core.store.transaction(async (transaction) => {
    await deleteEndedWindows(transaction, core.now());
    await deleteRuntimesSeenBefore(transaction, core.now() - 7 * DAY_MS);
  });
}

export const SCHEMA_CHORE: Chore = {
  name: 'schema',
  everyMs: 2000,
  perform: (core) => core.database.refresh(),
};

export const SERVER_CHORES: Chore[] = [
  { name: 'deadlines', everyMs: 250, perform: fireDeadlines },
  { name: 'notices', everyMs: 1000, perform: sendNotices },
  { name: 'seal', everyMs: 500, perform: sealNewEntries },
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
