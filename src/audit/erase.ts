import { deleteValuesOfRecord, type RawEntry } from '../store/seals.ts';
import type { Store } from '../store/sql.ts';
import type { ActivityLog, Author } from './log.ts';

const ACTION = 'eraseValues';

/** Removes a record's before and after values. Their digests stay, and a new entry lists what was erased. */
export function eraseValues(
  { store, activity }: { store: Store; activity: ActivityLog },
  author: Author,
  collection: string,
  recordId: string,
): Promise<number> {
  return store.transaction(async (transaction) => {
    const ids = await deleteValuesOfRecord(transaction, collection, recordId);
    const label = `erased the before and after values of ${ids.length} entries`;
    await activity.write(transaction, author, {
      action: ACTION,
      label,
      collectionName: collection,
      recordIds: [recordId],
      detail: ids.join(' '),
    });

    return ids.length;
  });
}

export function idsErasedBy({ action, detail }: RawEntry): number[] {
  return action === ACTION && detail ? detail.split(' ').map(Number) : [];
}
