import type { Parts } from '../core.ts';
import { listQueuedRuns } from '../store/run-lists.ts';
import { releaseIfCurrent } from '../store/runs.ts';
import { isAlive, listRuntimes } from '../store/runtimes.ts';

const BATCH = 1000;

/** Gives back to the queue the runs that nobody is working on: a dead runtime's, and those that lost their job. */
export async function reconcile(
  core: Parts<'store' | 'queue' | 'now' | 'timing'>,
  ownId: string,
  isHeldHere: (runId: number) => boolean,
): Promise<void> {
  const { leaseMs } = core.timing;
  const held = await listQueuedRuns(core.store, 'held', BATCH);
  const runtimes = held.some(({ lockedBy }) => lockedBy !== ownId) ? await listRuntimes(core.store) : [];
  const alive = runtimes.filter((runtime) => isAlive(runtime, core.now(), leaseMs)).map(({ id }) => id);
  const orphans = held.filter(({ id, lockedBy }) =>
    lockedBy === ownId ? !isHeldHere(id) : !alive.includes(lockedBy ?? ''),
  );
  const stalled = (await listQueuedRuns(core.store, 'queued', BATCH / 10)).filter(
    ({ updatedAt }) => core.now() - updatedAt > leaseMs,
  );
  if (orphans.length + stalled.length === 0) return;

  await core.store.transaction(async (transaction) => {
    for (const run of orphans) {
      if (await releaseIfCurrent(transaction, run)) await core.queue.enqueue(transaction, run.id);
    }
    for (const run of stalled) await core.queue.enqueue(transaction, run.id);
  });
}
