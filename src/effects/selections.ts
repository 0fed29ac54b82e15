import type { Records } from '../data/records.ts';
import { countInDigits } from '../definition/counts.ts';
import type { Filter } from '../definition/filter.ts';
import { idsOfSelection, MAX_WRITES } from '../definition/writes.ts';
import { CountersignError } from '../errors.ts';
import type { ChangeIntent } from '../machine/intent.ts';
import { BasisChanged } from './outcome.ts';

/** The ids that a write's `where` finds. `before` counts the writes that the set has already. */
export async function select(
  records: Records,
  collection: string,
  filters: Filter,
  before: number,
): Promise<string[]> {
  const ids = await records.ids(collection, { filters });
  if (before + ids.length <= MAX_WRITES) return ids;

  throw new CountersignError(
    'too_large',
    `A change can write at most ${countInDigits(MAX_WRITES)} rows, and ${countInDigits(ids.length)} of "${collection}" match. It needs a narrower "where".`,
  );
}

export async function assertSameRowsMatch(
  records: Records,
  { selections = [], writes }: ChangeIntent,
): Promise<void> {
  for (const selection of selections) {
    const shown = new Set(idsOfSelection(selection, writes));
    const today = await records.ids(selection.collection, { filters: selection.filters });

    if (today.length !== shown.size || !today.every((id) => shown.has(id)))
      throw new BasisChanged('Other rows matched by then, so nothing was written.');
  }
}
