import { addDecimals, plainDecimal } from '../../db/decimal.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Change, Restoration } from '../../definition/writes.ts';
import { isSameAsLogged } from '../../effects/logged-files.ts';
import type { Conflict } from '../../machine/undo.ts';
import { type LayoutOf, type Row, referencesInto } from './references.ts';

/** A row's part in an effect that is to be taken back. */
export interface PastChange extends Change {
  /** The same for all the changes of one row. */
  row: string;
  restores?: Restoration;
  /** Of a created row: its hidden fields as they were then, and where those are kept. */
  created?: { hidden: Values; hiddenAt: Restoration['hiddenAt'] };
}

/** A row as it is today, and as it is once the changes are taken back. Either is absent if there is no such row. */
export interface RewoundRow {
  collection: string;
  recordId?: string;
  today?: Values;
  wanted?: Values;
  /** Set if `wanted` is a deleted row that returns, and so is not `today`'s row. */
  restores?: Restoration;
}

export interface Circumstances {
  today: ReadonlyMap<string, Values>;
  layoutOf: LayoutOf;
  /** Created rows that stay, since others have come to refer to them or have edited their hidden fields. */
  inUse: ReadonlySet<string>;
}

function isSame(one: Value | undefined, other: Value | undefined): boolean {
  return isSameAsLogged(one ?? null, other ?? null);
}

/** Today's value with the opposite of an increment added. Nothing, if it holds no number any more. */
function withoutIncrement(current: Value, before: Value, after: Value): Value | undefined {
  const [now, from, to] = [current, before ?? 0, after].map((value) =>
    value === null ? undefined : plainDecimal(value),
  );
  if (now === undefined || from === undefined || to === undefined) return undefined;

  const total = addDecimals(addDecimals(now, from), to.startsWith('-') ? to.slice(1) : `-${to}`);

  return typeof current === 'number' ? Number(total) : total;
}

/** One pass over the changes, latest first. */
class Rewinding {
  readonly rows = new Map<string, RewoundRow>();
  readonly conflicts: Conflict[] = [];
  /** Deleted rows that cannot return. */
  readonly lost: Row[] = [];

  constructor(
    private readonly circumstances: Circumstances,
    private readonly refersToLost: (row: Row) => boolean,
  ) {}

  takeBack(change: PastChange): void {
    const { collection, recordId, before, after } = change;
    const today = this.circumstances.today.get(change.row);
    const row = this.rows.get(change.row) ?? { collection, recordId, today, wanted: today };
    this.rows.set(change.row, row);

    if (before && after) this.#update(row, change, before, after);
    else if (before) this.#deletion(row, change, before);
    else if (after) this.#creation(row, change, after);
  }

  #conflict({ collection, recordId = '' }: Change, field: string, written?: Value, current?: Value): void {
    this.conflicts.push({
      collectionName: collection,
      recordId,
      field,
      written: written ?? null,
      current: current ?? null,
    });
  }

  #creation(row: RewoundRow, change: PastChange, after: Values): void {
    const { wanted } = row;
    if (!wanted) return;

    const { computed } = this.circumstances.layoutOf(change.collection);
    const edited = Object.keys(after).filter(
      (field) =>
        Object.hasOwn(wanted, field) && !computed.includes(field) && !isSame(wanted[field], after[field]),
    );
    for (const field of edited) this.#conflict(change, field, after[field], wanted[field]);

    if (edited.length === 0 && !this.circumstances.inUse.has(change.row))
      Object.assign(row, { wanted: undefined, restores: undefined });
  }

  #update(row: RewoundRow, change: PastChange, before: Values, after: Values): void {
    const { collection, incremented = [] } = change;
    const { computed } = this.circumstances.layoutOf(collection);

    for (const [field, written] of Object.entries(after)) {
      const [earlier, current] = [before[field] ?? null, row.wanted?.[field]];
      if (computed.includes(field) || isSame(earlier, written)) continue;

      let value: Value | undefined;
      if (current === undefined || this.refersToLost({ collection, values: { [field]: earlier } }))
        value = undefined;
      else if (isSame(current, written)) value = earlier;
      else if (incremented.includes(field)) value = withoutIncrement(current, earlier, written);
      else if (isSame(current, earlier)) value = earlier;

      if (value === undefined) this.#conflict(change, field, written, current);
      else row.wanted = { ...row.wanted, [field]: value };
    }
  }

  #deletion(row: RewoundRow, change: PastChange, before: Values): void {
    const deleted = { collection: change.collection, values: before };

    if (row.wanted) {
      for (const [field, current] of Object.entries(row.wanted)) this.#conflict(change, field, null, current);
      this.lost.push(deleted);
    } else if (this.refersToLost(deleted)) {
      this.lost.push(deleted);
    } else {
      Object.assign(row, { wanted: before, restores: change.restores ?? {} });
    }
  }
}

/**
 * Takes back changes, given latest first, from today's rows. Where another row has a deleted one's id, the rows that
 * referred to the deleted one stay as they are: they must not be hung on a stranger.
 */
export function rewind(
  changes: PastChange[],
  circumstances: Circumstances,
): Pick<Rewinding, 'rows' | 'conflicts' | 'lost'> {
  for (let lost: Row[] = []; ; ) {
    const lostAmong = referencesInto(lost, circumstances.layoutOf);
    const pass = new Rewinding(circumstances, (row) => lostAmong(row).length > 0);
    for (const change of changes) pass.takeBack(change);

    if (pass.lost.length <= lost.length) return pass;
    lost = pass.lost;
  }
}
