import type { Values } from './value.ts';

export const MAX_WRITES = 1000;

/**
 * Text, or a field of a row that an earlier write of the set created. One part alone keeps its type; several are
 * joined as text.
 */
export type LinkPart = string | { created: string; field: string };

export type Links = Record<string, LinkPart[]>;

/** `expected` holds values as `get` returned them. `increments` are added in the database, where NULL counts as 0. */
export type Write =
  | { kind: 'create'; collection: string; values: Values; links?: Links; as?: string }
  | {
      kind: 'update';
      collection: string;
      id: string;
      values: Values;
      links?: Links;
      increments?: Values;
      expected?: Values;
    }
  | { kind: 'delete'; collection: string; id: string; expected?: Values };

/** One row's part in a set, however often the set writes it. A creation has no `before`, a deletion no `after`. */
export interface Change {
  collection: string;
  recordId?: string;
  before?: Values;
  after?: Values;
  /** The database answered a deletion by changing the row. `after` holds the fields that it changed. */
  isSoftDelete?: true;
}
