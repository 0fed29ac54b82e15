import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { readLists } from '../store/activity-lists.ts';
import { listFilings, recordsNamedBy } from '../store/activity-records.ts';
import { listRawEntriesWithValues, type RawEntryWithValues } from '../store/seals.ts';
import type { Sql } from '../store/sql.ts';

const BATCH = 500;

/** The whole log, oldest first, without holding it in memory or blocking the process. */
async function* everyBatch(store: Sql): AsyncGenerator<RawEntryWithValues[], undefined> {
  for (let afterId = Number.MIN_SAFE_INTEGER; ; await yieldToOthers()) {
    const entries = await listRawEntriesWithValues(store, afterId, BATCH);
    const last = entries.at(-1);
    if (!last) return;

    yield entries;
    afterId = last.id;
  }
}

export async function* everyEntry(store: Sql): AsyncGenerator<RawEntryWithValues, undefined> {
  for await (const entries of everyBatch(store)) yield* entries;
}

export type FiledEntry = RawEntryWithValues & { isFiled: boolean };

/** Each with whether the index by record has it under every record that it names. */
export async function* everyFiledEntry(store: Sql): AsyncGenerator<FiledEntry, undefined> {
  const ownerOf = ({ id, outcomeOf }: RawEntryWithValues): number => outcomeOf ?? id;

  for await (const entries of everyBatch(store)) {
    const filings = await listFilings(store, entries.map(ownerOf));

    yield* entries.map((entry) => ({
      ...entry,
      isFiled: recordsNamedBy({ ...entry, ...readLists(entry) }).every((names) =>
        filings.has(JSON.stringify([ownerOf(entry), ...names])),
      ),
    }));
  }
}
