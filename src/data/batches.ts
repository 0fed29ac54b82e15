import { hasCode } from '../errors.ts';
import type { FoundRecord, GetOptions, Records } from './records.ts';

const FIRST_BATCH = 100;
const SHRINKAGE = 8;

/** Any number of records, a batch at a time. Batches get smaller where their values are too large for one read. */
export async function* inReadableBatches(
  records: Records,
  collection: string,
  ids: string[],
  options?: GetOptions,
): AsyncGenerator<FoundRecord[]> {
  let size = FIRST_BATCH;

  for (let start = 0; start < ids.length; ) {
    const batch = ids.slice(start, start + size);
    const found = await records.getMany(collection, batch, options).catch((error: unknown) => {
      if (!hasCode(error, 'too_large') || batch.length === 1) throw error;
    });

    if (found) {
      start += batch.length;
      yield found;
    } else {
      size = Math.ceil(batch.length / SHRINKAGE);
    }
  }
}
