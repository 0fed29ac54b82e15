import type { Filter } from './filter.ts';
import type { Values } from './value.ts';

/** The rows of one change set, with those that go along. */
export const MAX_WRITES = 10_000;
/** So many rows are read one by one. More get a summary. */
export const SAMPLE_ROWS = 10;

/**
 * Text, or a field of a row that an earlier write of the set created. One part alone keeps its type; several are
 * joined as text.
 */
export type LinkPart = string | { created: string; field: string };

export type Links = Record<string, LinkPart[]>;

/** Marks a creation that puts a deleted row back. `causedBy` is set for a link, or a row of no collection. */
export interface Restoration extends Pick<Change, 'causedBy' | 'isLink'> {
  /** Where its hidden fields are kept. */
  hiddenAt?: { name: string; index: number };
}

/** `expected` holds values as `get` returned them. `increments` are added in the database, where NULL counts as 0. */
export type Write =
  | { kind: 'create'; collection: string; values: Values; links?: Links; as?: string; restores?: Restoration }
  | {
      kind: 'update';
      collection: string;
      id: string;
      values: Values;
      links?: Links;
      increments?: Values;
      expected?: Values;
    }
  /** `hiddenAt`: where the values are kept that its hidden fields must still hold. */
  | { kind: 'delete'; collection: string; id: string; expected?: Values; hiddenAt?: Restoration['hiddenAt'] };

/** The rows that a `where` has found. Theirs are `count` of the set's writes, from the one `at` that position on. */
export interface Selection {
  collection: string;
  filters: Filter;
  at: number;
  count: number;
}

export function idsOfSelection({ at, count }: Selection, writes: Write[]): string[] {
  return writes.slice(at, at + count).flatMap((write) => (write.kind === 'create' ? [] : write.id));
}

/** One row's part in a set, however often the set writes it. A creation has no `before`, a deletion no `after`. */
export interface Change {
  collection: string;
  recordId?: string;
  before?: Values;
  after?: Values;
  /** The database answered a deletion by changing the row. `after` holds the fields that it changed. */
  isSoftDelete?: true;
  /** A foreign key deletes or alters this row along with that one. A row of a table that is no collection has no id. */
  causedBy?: { collection: string; recordId?: string };
  /** On the first row of a link that is made or removed: the records at its far end, whose Activity shows it too. */
  farEnds?: { collection: string; id: string }[];
  /** It goes along, and only ties two records together, so it needs no grant. */
  isLink?: true;
  /** The names of the database's triggers that it fires. */
  triggers?: string[];
  /** On the first row with `triggers`, once written: how many further rows all of the set's triggers changed. */
  changedByTriggers?: number;
  /** In the log: the fields that were only added to. */
  incremented?: string[];
  /** In the log, on a set's first row: the name under which any hidden fields and replaced files are kept. */
  keptAs?: string;
}

export function kindOfChange({ before, after, isSoftDelete }: Change): Write['kind'] {
  if (!after || isSoftDelete) return 'delete';

  return before ? 'update' : 'create';
}

export function triggersIn(changes: Change[]): string[] {
  return [...new Set(changes.flatMap(({ triggers = [] }) => triggers))];
}

/** A row that goes along and is no record to be granted one by one: a link, or a row of no collection. */
export function isUnnamed({ causedBy, isLink, recordId }: Change): boolean {
  return causedBy !== undefined && (isLink === true || recordId === undefined);
}

/** The records that go along, which only somebody who may read them is shown. */
export function recordsAlong(changes: Change[]): { collection: string; id: string }[] {
  return changes
    .filter((change) => change.causedBy && !isUnnamed(change))
    .map(({ collection, recordId = '' }) => ({ collection, id: recordId }));
}
