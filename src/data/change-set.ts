import type { Values } from '../definition/value.ts';
import { type Change, isUnnamed, type Write } from '../definition/writes.ts';
import type { FoundRecord } from './found-record.ts';

export { type Change, type LinkPart, type Links, MAX_WRITES, type Write } from '../definition/writes.ts';

/** Which rows these write is found out inside the transaction, and it may be none. */
export type IndirectWrite =
  | { kind: 'delete-existing'; collection: string; ids: string[] }
  | { kind: 'associate'; collection: string; id: string; relation: string; targetId: string }
  | { kind: 'dissociate'; collection: string; id: string; relation: string; targetIds: string[] };

export interface ChangeSet<Kind = Write> {
  writes: Kind[];
  /**
   * Inserted first, in the same transaction. Finding it there makes the call a replay, or a `conflict` if it was
   * left by other writes than these.
   */
  receipt?: string;
  /**
   * The collections that its `before` hook queries. No lock holds back a row that does not exist yet, so sets that
   * name the same collection take turns.
   */
  queries?: string[];
  /**
   * What was shown of it. The set is stale if other rows go along than these, or a further trigger fires. Of an
   * updated row, it then reads only the fields that it needs.
   */
  foreseen?: Change[];
  /** The hidden fields of the deleted rows that these writes put back. */
  hidden?: ReadonlyMap<Write, Values>;
}

/** The hidden fields of a row that is deleted. One with no id is known by its `visible` fields. */
export interface HiddenValues extends Pick<Change, 'collection' | 'recordId'> {
  visible?: Values;
  hidden: Values;
  /** One set may delete a row and create another with its id. */
  isCreated?: true;
}

export interface Written {
  kind: 'written';
  /**
   * A receipt keeps keys and no values. So the `changes` of a replay name each row, new ones too, with neither
   * `before` nor `after`. Its `created` rows are as they are today, or only their keys if they cannot be read.
   */
  isReplay: boolean;
  /** As read back, in the order of each row's first write. An update has the fields that were written. The rows that go along come last. */
  changes: Change[];
  /** By the name that `as` gave. */
  created: Record<string, FoundRecord>;
  /** The created and updated rows as the writer may see them, where a transaction read them back. */
  records?: FoundRecord[];
}

/** `stale`: before the set's first write, the rows were not as `expected` or as `foreseen`. Nothing is written. */
export type Applied = Written | { kind: 'stale' };

/** What an update of some fields may set off, whatever the row. */
export interface Consequences {
  triggers: string[];
  mayCascade: boolean;
}

export interface Foreseen {
  /** With canonical ids, values as they would be stored, and today's values added to what was `expected`. */
  writes: Write[];
  changes: Change[];
}

/** A link, or a row of no collection, goes along with no right to read it. Its values take that right. */
export function withoutUnreadValues(change: Change, mayReadAll: (collection: string) => boolean): Change {
  if (!isUnnamed(change) || mayReadAll(change.collection)) return change;

  return { ...change, before: {}, after: change.after && {} };
}
