import { isDeepStrictEqual } from 'node:util';
import type { Parts } from '../../core.ts';
import { inReadableBatches } from '../../data/batches.ts';
import { quoted } from '../../data/choices.ts';
import { OWNER } from '../../data/query/filter.ts';
import type { Records } from '../../data/records.ts';
import type { Layout } from '../../data/write/layout.ts';
import type { Values } from '../../definition/value.ts';
import { type Change, isUnnamed, type Write } from '../../definition/writes.ts';
import type { Keeper } from '../../effects/undo-notes.ts';
import { CountersignError } from '../../errors.ts';
import type { Conflict, UndoTerms } from '../../machine/undo.ts';
import type { Activity } from '../../store/activity.ts';
import { earlierRowTest } from '../../tasks/present-row.ts';
import { expectingHidden, hiddenEditsOf } from './hidden-edits.ts';
import { oppositeWrites } from './opposite-writes.ts';
import { findEntry, listEffectsOfRun, pastChangesOf, rowNameOf, valuesGone } from './past.ts';
import { type LayoutOf, referencesInto } from './references.ts';
import { type PastChange, rewind } from './rewind.ts';

export type Planner = Keeper & Parts<'database'>;

function layoutsOf({ database }: Parts<'database'>): LayoutOf {
  const known = new Map<string, Layout>();

  return (collection) => {
    const layout = known.get(collection) ?? database.layoutOf(collection);
    if (!layout)
      throw new CountersignError(
        'unprocessable',
        `This cannot be undone: there is no longer a table ${quoted(collection)}.`,
      );
    known.set(collection, layout);

    return layout;
  };
}

/** Whoever asks, the comparison is with the true values. */
async function readToday(
  { database }: Parts<'database'>,
  changes: PastChange[],
): Promise<Map<string, Values>> {
  const named = changes.filter((change) => !isUnnamed(change));
  const today = new Map<string, Values>();

  for (const collection of new Set(named.map((change) => change.collection))) {
    const ids = new Set(
      named.flatMap((change) => (change.collection === collection && change.recordId) || []),
    );

    for await (const found of inReadableBatches(database.as(OWNER), collection, [...ids]))
      for (const { id, values } of found) today.set(rowNameOf({ collection, recordId: id }), values);
  }

  return today;
}

async function entriesOf({ store }: Parts<'store'>, { activityIds, runId }: UndoTerms): Promise<Activity[]> {
  const wanted = new Set(activityIds);
  const found =
    runId === undefined
      ? [await findEntry(store, activityIds[0] ?? 0)]
      : await listEffectsOfRun(store, runId);
  const entries = found.flatMap((entry) => (entry && wanted.has(entry.id) ? entry : []));
  if (entries.length < wanted.size) throw valuesGone();

  return entries;
}

/** The entries' rows, latest first. What was added to one row is not taken from another that has its id by now. */
async function pastOf(core: Planner, entries: Activity[], layoutOf: LayoutOf): Promise<PastChange[]> {
  const recordOf = ({ collection, recordId: id = '' }: Change) => ({ collection, id });
  const addedTo = entries.flatMap(({ changes = [] }) => changes.filter(({ incremented }) => incremented));
  const isOfEarlierRow = await earlierRowTest(core, addedTo.map(recordOf));
  const past: PastChange[] = [];

  for (const entry of entries.toReversed()) {
    for (const change of await pastChangesOf(core, entry, layoutOf))
      past.push(isOfEarlierRow(recordOf(change), entry.id) ? { ...change, incremented: [] } : change);
  }

  return past;
}

/** The rows that have come to refer to a created one, and that its deletion would delete or alter. */
async function newcomersTo(records: Records, writes: Write[], past: PastChange[]): Promise<Change[]> {
  if (!writes.some(({ kind }) => kind === 'delete')) return [];

  const deleted = new Set(
    writes.flatMap((write) => (write.kind === 'delete' ? rowNameOf({ ...write, recordId: write.id }) : [])),
  );
  const ownLinks = past.filter((change) => isUnnamed(change) && !change.before);
  const isOwn = ({ collection, before }: Change): boolean =>
    ownLinks.some((link) => link.collection === collection && isDeepStrictEqual(link.after, before));
  const { changes } = await records.foresee(writes);

  return changes.filter(
    (change) => change.before && change.causedBy && deleted.has(rowNameOf(change.causedBy)) && !isOwn(change),
  );
}

/** Names the field by which the row refers to the created one. */
function conflictsOf(
  { collection, recordId = '', before = {}, causedBy }: Change,
  layoutOf: LayoutOf,
): Conflict[] {
  const keys = layoutOf(collection).foreignKeys.filter(({ target }) => target === causedBy?.collection);
  const fields = keys.flatMap(({ columns }) => columns).filter((field) => (before[field] ?? null) !== null);

  return fields.map((field) => ({
    collectionName: collection,
    recordId,
    field,
    written: null,
    current: before[field] ?? null,
  }));
}

/** What it takes today to undo the entries, and what is left alone. */
export async function planUndo(
  core: Planner,
  terms: UndoTerms,
): Promise<{ writes: Write[]; conflicts: Conflict[] }> {
  const layoutOf = layoutsOf(core);
  const past = await pastOf(core, await entriesOf(core, terms), layoutOf);
  const today = await readToday(core, past);
  const owner = core.database.as(OWNER);
  const uses = await hiddenEditsOf(core, past);
  const inUse = new Set(
    uses.map(({ collectionName: collection, recordId }) => rowNameOf({ collection, recordId })),
  );

  for (;;) {
    const { rows, conflicts } = rewind(past, { today, layoutOf, inUse });
    const all = [...rows].map(([name, row]) => ({ ...row, name }));
    const leaving = all.flatMap((row) => (row.today && !row.wanted ? { ...row, values: row.today } : []));
    const leavingAmong = referencesInto(leaving, layoutOf);
    // A created row that stays for its edits keeps the created rows that it refers to.
    const needed = all.flatMap(({ collection, wanted }) =>
      wanted ? leavingAmong({ collection, values: wanted }) : [],
    );
    const writes = oppositeWrites(all, layoutOf);
    const newcomers = needed.length > 0 ? [] : await newcomersTo(owner, writes, past);
    const names = [
      ...needed.map(({ name }) => name),
      ...newcomers.flatMap(({ causedBy }) => (causedBy ? rowNameOf(causedBy) : [])),
    ];
    if (names.length === 0)
      return { writes: expectingHidden(writes, past), conflicts: [...conflicts, ...uses] };
    if (names.every((name) => inUse.has(name)))
      throw new CountersignError(
        'conflict',
        'This cannot be undone without changing rows that were written since.',
      );

    for (const name of names) inUse.add(name);
    for (const newcomer of newcomers) uses.push(...conflictsOf(newcomer, layoutOf));
  }
}
