import { pruneLog } from '../../audit/prune.ts';
import type { Parts } from '../../core.ts';
import { deleteBatchesBefore } from '../../store/batches.ts';
import { removeExpiredDeletedValues } from '../../store/deleted-values.ts';
import { deleteNotesOfEndedRuns, deleteOldNotes } from '../../store/notes.ts';
import { deleteDataOfEndedRuns, deleteEndedRuns } from '../../store/run-erasure.ts';
import { DAY_MS } from '../../vocabulary.ts';

const BATCH = 500;

export async function applyRetention(
  parts: Parts<'settings' | 'secret' | 'store' | 'activity' | 'draining' | 'now'>,
): Promise<void> {
  const { store, draining, now } = parts;
  const { stepResultDays, runDays, activityDays, undoDays } = parts.settings.retention;
  const cutoffOf = (days: number): number => now() - days * DAY_MS;

  async function inBatches(remove: typeof deleteEndedRuns, days: number): Promise<void> {
    for (let removed = BATCH; removed === BATCH && !draining.aborted; ) {
      removed = await store.transaction((transaction) => remove(transaction, cutoffOf(days), BATCH));
    }
  }

  if (runDays !== undefined) {
    await inBatches(deleteEndedRuns, runDays);
    await store.transaction((transaction) => deleteBatchesBefore(transaction, cutoffOf(runDays)));
  }
  if (stepResultDays !== undefined) {
    await inBatches(deleteDataOfEndedRuns, stepResultDays);
    await inBatches(deleteNotesOfEndedRuns, stepResultDays);
  }
  if (activityDays !== undefined) await inBatches(deleteOldNotes, activityDays);
  // An erasure finds these through the log, so they must not outlast it.
  await inBatches(removeExpiredDeletedValues, Math.min(undoDays, activityDays ?? undoDays));
  if (activityDays !== undefined) await pruneLog(parts, cutoffOf(activityDays));
}
