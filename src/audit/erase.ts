import { counted } from '../definition/counts.ts';
import { CountersignError } from '../errors.ts';
import { removeDeletedValuesOfRecord } from '../store/deleted-values.ts';
import { deleteNotesAbout } from '../store/notes.ts';
import { deleteAnswersAbout, listCasesNaming, listEntriesAbout } from '../store/record-erasure.ts';
import { deleteDataOfRuns, deleteEventsOfRuns, listRunsHolding } from '../store/run-erasure.ts';
import { findRuns } from '../store/run-lists.ts';
import { deleteValuesOfRecord, type RawEntry } from '../store/seals.ts';
import type { Store } from '../store/sql.ts';
import type { ActivityLog, Author } from './log.ts';

const ACTION = 'eraseValues';

/** Where the record's values may still be. */
export interface Kept {
  /** These need their values to go on. */
  runIds: number[];
  requestIds: number[];
  /** Their `detail` is free text, which the seal covers. */
  entryIds: number[];
  testCases: string[];
}

export interface Erasure {
  entries: number;
  endedRuns: number;
  notes: number;
  kept: Kept;
}

const RUNS_PER_BATCH = 500;

/**
 * Removes a record's values from the log, from ended runs and from decided approval requests, and its notes. The log's digests
 * stay, and a new entry lists what was erased.
 */
export async function eraseValues(
  { store, activity }: { store: Store; activity: ActivityLog },
  author: Author,
  collection: string,
  recordId: string,
): Promise<Erasure> {
  const record = { collection, id: recordId };
  const runs = await listRunsHolding(store, record);
  const about = await listEntriesAbout(
    store,
    record,
    runs.map(({ id }) => id),
  );
  if (runs.length + about.length === 0) {
    throw new CountersignError(
      'not_found',
      `Nothing in the store names the record "${recordId}" of "${collection}". Write both exactly as the activity log does.`,
    );
  }

  const endedIds = runs.filter(({ hasEnded }) => hasEnded).map(({ id }) => id);
  const active = await findRuns(
    store,
    runs.flatMap(({ id, hasEnded }) => (hasEnded ? [] : id)),
  );
  const kept: Kept = {
    runIds: active.flatMap(({ id, request }) => (request ? [] : id)),
    requestIds: active.flatMap(({ request }) => request?.id ?? []),
    entryIds: about.flatMap(({ id, action, detail }) => (detail && action !== ACTION ? id : [])),
    testCases: await listCasesNaming(store, record),
  };

  return store.transaction(async (transaction) => {
    for (let start = 0; start < endedIds.length; start += RUNS_PER_BATCH) {
      const batch = endedIds.slice(start, start + RUNS_PER_BATCH);
      await deleteEventsOfRuns(transaction, batch);
      await deleteDataOfRuns(transaction, batch);
    }
    await deleteAnswersAbout(transaction, about);
    const notes = await deleteNotesAbout(
      transaction,
      record,
      runs.map(({ id }) => id),
    );

    await removeDeletedValuesOfRecord(transaction, collection, recordId);
    const ids = await deleteValuesOfRecord(transaction, collection, recordId);
    const label = `erased the before and after values of ${counted(ids.length, 'entry', 'entries')}`;
    await activity.write(transaction, author, {
      action: ACTION,
      label,
      collectionName: collection,
      recordIds: [recordId],
      detail: ids.join(' '),
    });

    return { entries: ids.length, endedRuns: endedIds.length, notes, kept };
  });
}

export function idsErasedBy({ action, detail }: RawEntry): number[] {
  return action === ACTION && detail ? detail.split(' ').map(Number) : [];
}
