import type { Catalog, Collection } from '../definition/catalog.ts';
import type { Filter } from '../definition/filter.ts';
import type { Values } from '../definition/value.ts';

export type Permission = 'read' | 'create' | 'update' | 'delete';

/** What one user may do with the company's data. */
export interface Grants {
  can(collection: string, permission: Permission): boolean;
  /** The rows that the user is confined to, with every expression already filled in. */
  scope(collection: string): Filter | undefined;
  /** A sentence to add to a refusal, where its cause is a mistake in the settings. */
  whyNot?(collection: string): string | undefined;
}

export interface FoundRecord {
  /** The one spelling of the record's id, built from the key that the database holds. */
  id: string;
  values: Values;
}

export interface ListQuery {
  search?: string;
  shouldSearchInRelation?: boolean;
  filters?: Filter;
  /** Written by the project's owner (a segment): ANDed with the rest, and may reach collections that the user cannot read. */
  within?: Filter;
  sort?: { field: string; ascending: boolean };
  fields?: string[];
  pagination?: { size: number; number: number };
  enableCount?: boolean;
}

export interface Page {
  records: FoundRecord[];
  totalCount?: number;
}

/** One record's part in a write. A creation has no `before`, a deletion no `after`. */
export interface Change {
  collection: string;
  recordId?: string;
  before?: Values;
  after?: Values;
}

/** Called in the writing transaction, with the rows locked and before the write. If it throws, nothing is written. */
export type BeforeWrite = (changes: Change[]) => Promise<void>;

/** An update that is only held in memory. `values` are as `prepareUpdate` returned them. */
export type SupposedUpdate = Pick<GuardedUpdate, 'collection' | 'id' | 'values'>;

export interface GuardedUpdate {
  collection: string;
  id: string;
  values: Values;
  /** Values as `get` returned them. If one differs inside the transaction, nothing is written. */
  expected: Values;
  /** Inserted first, in the same transaction. A duplicate means that this write has already happened. */
  receipt?: string;
}

/**
 * The company's data as one user may see and change it. Every method enforces the user's grants and hidden
 * fields, and throws only `CountersignError`. From a write, `unavailable` means that the commit may have
 * happened; every other code means that nothing was written.
 */
export interface Records {
  /** The collections that the user may read, without relations to those they may not. */
  collections(): Collection[];
  describe(collection: string): Collection;
  /** Missing, out of scope, outside `within` and an id that the key cannot hold all give `undefined`. */
  get(collection: string, id: string, options?: { within?: Filter }): Promise<FoundRecord | undefined>;
  /** Those of `ids` that exist and that the user may read, in one query. None if they may not read the collection. */
  readable(collection: string, ids: string[]): Promise<Set<string>>;
  list(collection: string, query: ListQuery): Promise<Page>;
  listRelated(collection: string, parentId: string, relation: string, query: ListQuery): Promise<Page>;
  /** Checks the permission, the fields and the types of an update, and returns the values as they would be stored. */
  prepareUpdate(collection: string, values: Values): Values;
  updateIfUnchanged(update: GuardedUpdate): Promise<'written' | 'already-written' | 'changed'>;
  create(collection: string, values: Values, beforeWrite: BeforeWrite): Promise<FoundRecord>;
  update(collection: string, id: string, values: Values, beforeWrite: BeforeWrite): Promise<FoundRecord>;
  /** Returns how many rows were really removed. */
  delete(collection: string, ids: string[], beforeWrite: BeforeWrite): Promise<number>;
  associate(
    collection: string,
    parentId: string,
    relation: string,
    targetId: string,
    beforeWrite: BeforeWrite,
  ): Promise<void>;
  /** Returns how many links were really removed. */
  dissociate(
    collection: string,
    parentId: string,
    relation: string,
    targetIds: string[],
    beforeWrite: BeforeWrite,
  ): Promise<number>;
}

export interface CompanyDatabase {
  catalog(): Catalog;
  /** Reads the schema again if it has changed. Cheap when it has not. */
  refresh(): Promise<void>;
  /** The one spelling of an id as far as the key's types tell, with no query: "007" is "7" only for a numeric key. */
  canonicalId(collection: string, id: string): string;
  /** With `supposed`, `get` and the lists answer as if the updates that it holds at that moment had been made. */
  as(grants: Grants, supposed?: SupposedUpdate[]): Records;
  close(): Promise<void>;
}
