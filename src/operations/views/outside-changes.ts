import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { sightOf } from '../../access/sight.ts';
import { type Parts, recordsFor } from '../../core.ts';
import { MASK, masked } from '../../definition/masks/mask.ts';
import type { Value, Values } from '../../definition/value.ts';
import { isSameAsLogged } from '../../effects/logged-files.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { type Activity, listActivity } from '../../store/activity.ts';
import { WRITE_ACTIONS } from '../../vocabulary.ts';
import type { activityEntry } from '../declared/activity.ts';

type Entry = z.input<typeof activityEntry>;

interface Mark {
  field: string;
  written: Value;
  found: Value;
  foundByEntryId: number | null;
}

/** Each may hold thousands of rows. */
const COMPARED_ENTRIES = 200;

function isOf({ collection, id }: RecordRef): (change: { collection: string; recordId?: string }) => boolean {
  return (change) => change.collection === collection && change.recordId === id;
}

/** By the entry that wrote a value: where the next entry to look at it, or today's row, has another. */
function findMarks(record: RecordRef, entries: Activity[], today: Values | undefined): Map<number, Mark[]> {
  const known = new Map<string, { entryId: number; written: Value }>();
  const marks = new Map<number, Mark[]>();

  function compare(values: Values, foundByEntryId: number | null): void {
    for (const [field, found] of Object.entries(values)) {
      const last = known.get(field);
      known.delete(field);
      if (!last || isSameAsLogged(last.written, found)) continue;

      marks.set(last.entryId, [
        ...(marks.get(last.entryId) ?? []),
        { field, written: last.written, found, foundByEntryId },
      ]);
    }
  }

  for (const { id, status, changes } of entries) {
    if (status === 'failed') continue;

    // An erased entry, or one with no known outcome, may explain any value.
    const rows = status === 'completed' ? changes?.filter(isOf(record)) : undefined;
    if (!rows) known.clear();

    for (const { before } of rows ?? []) compare(before ?? {}, id);
    for (const { before, after } of rows ?? []) {
      if (!before || !after) known.clear();
      for (const [field, written] of Object.entries(after ?? {})) known.set(field, { entryId: id, written });
    }
  }
  compare(today ?? {}, null);

  return marks;
}

/** Marks the entries of one record's history. A mark is shown with the value that it is about, and masked like it. */
export async function withOutsideChanges(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  record: RecordRef,
  shown: Entry[],
): Promise<Entry[]> {
  const { collection, id } = record;
  if (!shown.some(({ changes }) => changes)) return shown;

  // The row comes first, so that whatever Countersign has written to it is in the log. The log is shown without it, too.
  const today = await recordsFor(core, actor.user)
    .get(collection, id)
    .catch(() => undefined);
  const filter = {
    collectionName: collection,
    recordId: id,
    actions: WRITE_ACTIONS,
    fromId: shown.at(-1)?.id,
  };
  const entries = (await listActivity(core.store, filter, COMPARED_ENTRIES)).reverse();
  const marks = findMarks(record, entries, today?.values);
  const sight = sightOf(core.settings, actor);
  const { computed = [] } = core.database.layoutOf(collection) ?? {};

  return shown.map((entry) => {
    const after: Values = Object.assign(
      {},
      ...(entry.changes ?? []).filter(isOf(record)).map((change) => change.after),
    );
    const changedOutside = (marks.get(entry.id) ?? []).flatMap((mark): Mark[] => {
      const { field } = mark;
      const written = after[field];
      const mask = sight.maskOf(collection, field);
      if (written === undefined || computed.includes(field)) return [];
      if (mask) return [{ ...mark, written, found: masked(mark.found, mask) }];

      return [isDeepStrictEqual(written, mark.written) ? mark : { ...mark, written, found: MASK }];
    });

    return changedOutside.length > 0 ? { ...entry, changedOutside } : entry;
  });
}
