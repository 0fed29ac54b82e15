import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { listRawEntriesWithValues, type RawEntryWithValues } from '../store/seals.ts';
import type { Sql } from '../store/sql.ts';

const BATCH = 500;

/** The whole log, oldest first, without holding it in memory or blocking the process. */
export async function* everyEntry(store: Sql): AsyncGenerator<RawEntryWithValues, undefined> {
  for (let afterId: number | undefined = Number.MIN_SAFE_INTEGER; afterId !== undefined; ) {
    const entries: RawEntryWithValues[] = await listRawEntriesWithValues(store, afterId, BATCH);
    yield* entries;

    afterId = entries.at(-1)?.id;
    await yieldToOthers();
  }
}
