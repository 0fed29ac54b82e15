import { isDeepStrictEqual } from 'node:util';
import type { Parts } from '../../core.ts';
import type { Write } from '../../definition/writes.ts';
import { append } from '../../machine/ledger.ts';
import type { Conflict } from '../../machine/undo.ts';
import { rowNameOf } from './past.ts';
import type { PastChange } from './rewind.ts';

/** Stands among a row's fields for those that nobody is shown. */
const HIDDEN = '(hidden fields)';

/** The created rows whose hidden fields somebody has since edited. Neither those fields nor their values are named. */
export async function hiddenEditsOf(
  { database }: Parts<'database'>,
  past: PastChange[],
): Promise<Conflict[]> {
  const byCollection = new Map<string, PastChange[]>();
  const conflicts: Conflict[] = [];
  for (const change of past) if (change.created) append(byCollection, change.collection, change);

  for (const [collection, changes] of byCollection) {
    const created = new Map(
      changes.map(({ recordId = '', created: { hidden = {} } = {} }) => [recordId, hidden]),
    );
    const fields = [...new Set([...created.values()].flatMap(Object.keys))];

    for (const { recordId = '', hidden } of await database.hiddenValuesOf(
      collection,
      [...created.keys()],
      fields,
    )) {
      const isEdited = Object.entries(created.get(recordId) ?? {}).some(
        ([field, value]) => !isDeepStrictEqual(hidden[field], value),
      );
      if (isEdited)
        conflicts.push({ collectionName: collection, recordId, field: HIDDEN, written: null, current: null });
    }
  }

  return conflicts;
}

/** Has each deletion of a created row compare its hidden fields once more, in its own transaction. */
export function expectingHidden(writes: Write[], past: PastChange[]): Write[] {
  const places = new Map(past.flatMap(({ row, created }) => (created ? [[row, created.hiddenAt]] : [])));

  return writes.map((write) => {
    const hiddenAt = write.kind === 'delete' && places.get(rowNameOf({ ...write, recordId: write.id }));

    return hiddenAt ? { ...write, hiddenAt } : write;
  });
}
