import { deleteDataOfRuns, listRunsHolding } from '../store/run-erasure.ts';
import { findRuns } from '../store/run-lists.ts';
import { deleteValuesOfRecord, type RawEntry } from '../store/seals.ts';
import type { Store } from '../store/sql.ts';
import type { ActivityLog, Author } from './log.ts';

const ACTION = 'eraseValues';

export interface Erasure {
  entries: number;
  endedRuns: number;
  /** These need their values to go on, and keep them. */
  activeRunIds: number[];
  openRequestIds: number[];
}

const RUNS_PER_BATCH = 500;

/**
 * Removes a record's values from the log, from ended runs and from decided approval requests. The log's digests
 * stay, and a new entry lists what was erased.
 */
export async function eraseValues(
  { store, activity }: { store: Store; activity: ActivityLog },
  author: Author,
  collection: string,
  recordId: string,
): Promise<Erasure> {
  const runs = await listRunsHolding(store, { collection, id: recordId });
  const endedIds = runs.filter(({ hasEnded }) => hasEnded).map(({ id }) => id);
  const active = await findRuns(
    store,
    runs.flatMap(({ id, hasEnded }) => (hasEnded ? [] : id)),
  );
  const activeRunIds = active.flatMap(({ id, request }) => (request ? [] : id));
  const openRequestIds = active.flatMap(({ request }) => request?.id ?? []);

  return store.transaction(async (transaction) => {
    for (let start = 0; start < endedIds.length; start += RUNS_PER_BATCH) {
      await deleteDataOfRuns(transaction, endedIds.slice(start, start + RUNS_PER_BATCH));
    }

    const ids = await deleteValuesOfRecord(transaction, collection, recordId);
    const label = `erased the before and after values of ${ids.length} entries`;
    await activity.write(transaction, author, {
      action: ACTION,
      label,
      collectionName: collection,
      recordIds: [recordId],
      detail: ids.join(' '),
    });

    return { entries: ids.length, endedRuns: endedIds.length, activeRunIds, openRequestIds };
  });
}

export function idsErasedBy({ action, detail }: RawEntry): number[] {
  return action === ACTION && detail ? detail.split(' ').map(Number) : [];
}
