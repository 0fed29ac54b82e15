import type { CalendarUnit } from '../definition/calendar.ts';
import type { Catalog, Collection } from '../definition/catalog.ts';
import type { Filter } from '../definition/filter.ts';
import type { FieldNames } from '../definition/masks/lineage.ts';
import type { Sight } from '../definition/masks/mask.ts';
import type { Value, Values } from '../definition/value.ts';
import type {
  Applied,
  Change,
  ChangeSet,
  Consequences,
  Foreseen,
  HiddenValues,
  IndirectWrite,
  Write,
} from './change-set.ts';
import type { FoundRecord } from './found-record.ts';
import type { Layout } from './write/layout.ts';

export type { FoundRecord };

export type Permission = 'read' | 'create' | 'update' | 'delete';

/** What one user may do with the company's data. */
export interface Grants {
  can(collection: string, permission: Permission): boolean;
  /** The rows that the user is confined to, with every expression already filled in. */
  scope(collection: string): Filter | undefined;
  /** A sentence to add to a refusal, where its cause is a mistake in the settings. */
  whyNot?(collection: string): string | undefined;
  /** Hidden from this user, beyond those that are hidden from everybody. */
  hiddenFields?: FieldNames;
  /** Set where what is read goes to a person or an assistant as it is. Steps and actions read true values. */
  maskOf?: Sight['maskOf'];
  /** The project's, in which scopes, segments and by default all filters count their days. Default: UTC. */
  timeZone?: string;
}

export interface ListQuery {
  search?: string;
  shouldSearchInRelation?: boolean;
  filters?: Filter;
  /** In which `filters` count their days. */
  timeZone?: string;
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

export interface GetOptions {
  within?: Filter;
  /** Reads only these fields, and those of the key. */
  fields?: string[];
  /** In a transaction: the lock also holds back new rows that refer to this one. */
  locksOutChildren?: boolean;
}

export type AggregateSource = { collection: string } | { collection: string; id: string; relation: string };

export interface Measure {
  operation: 'count' | 'countDistinct' | 'sum' | 'avg' | 'min' | 'max';
  /** With a field, `count` counts the rows in which it is not NULL. */
  field?: string;
}

export interface AggregateQuery {
  filters?: Filter;
  measures: Measure[];
}

export interface GroupQuery extends AggregateQuery, Pick<ListQuery, 'within' | 'timeZone'> {
  /** A period is named by its first day. */
  groupBy: { field: string; period?: CalendarUnit }[];
  /** The groups break its ties. */
  sort?: { by: 'group' | 'value'; index: number; ascending: boolean };
  limit: number;
}

export interface Group {
  group: Value[];
  values: Value[];
}

/**
 * All are called inside the transaction, and again if it is retried. What one throws rolls the set back, and is
 * rethrown as it is. A replay calls none.
 */
export interface Hooks {
  /**
   * Before any write. `get` on these records locks its row; lists and aggregates see the latest committed rows.
   * Other databases are read with no lock, and give `after` the same answers to the same questions.
   */
  before?(records: Records, impersonate: Impersonate): Promise<void>;
  /** As `before`, once the set's own rows are locked. */
  locked?(records: Records, impersonate: Impersonate): Promise<void>;
  /** With the rows locked and compared, and nothing written yet. */
  announce?(changes: Change[]): Promise<void>;
  /** Just before rows with hidden fields are deleted. A rehearsal does not call it. */
  keep?(rows: HiddenValues[]): Promise<void>;
  after?(records: Records): Promise<void>;
}

/** The same transaction under other grants, and by another clock. `seesHidden` is for the project's owner alone. */
export type Impersonate = (grants: Grants, options?: { now?: number; seesHidden?: boolean }) => Writer;

/** Some fields of up to `MAX_KEYS` rows, or which rows a list holds. */
export type Watched = {
  collection: string;
  /** Its stamp from before a write that has left it alone. */
  known?: string;
} & (
  | { ids: string[]; fields: string[] }
  | { parent?: { collection: string; id: string; relation: string }; query: ListQuery }
);

/**
 * The company's data as one user may see it. Every method enforces the user's grants and hidden
 * fields, and throws only `CountersignError`, or what a callback threw.
 */
export interface Records {
  /** The collections that the user may read, without relations to those they may not. */
  collections(): Collection[];
  describe(collection: string): Collection;
  /** The fields that change only when they are written. A view has none. */
  steadyFields(collection: string): string[];
  /** For a hook's records: whether the collection is in the database that is being written. */
  isBeingWritten(collection: string): boolean;
  /** For a hook's records, where others can commit meanwhile: the data as they see it, without this write. */
  committed(): Records | undefined;
  /** Missing, out of scope, outside `within` and an id that the key cannot hold all give `undefined`. */
  get(collection: string, id: string, options?: GetOptions): Promise<FoundRecord | undefined>;
  /** As `get`, for those of the records that are found. */
  getMany(collection: string, ids: string[], options?: GetOptions): Promise<FoundRecord[]>;
  /**
   * For each, what stays the same only while it does. Inside a write, `isAfterWrite` gives those that will hold once
   * it is committed. Nothing, if a database cannot tell just now.
   */
  stamps(watched: Watched[], isAfterWrite?: boolean): Promise<string[] | undefined>;
  /** Those of `ids` that exist, match `search` and that the user may read, in one query. None if they may not read the collection. */
  readable(collection: string, ids: string[], search?: Search): Promise<Set<string>>;
  list(collection: string, query: ListQuery): Promise<Page>;
  /** The ids of all records that match, in their natural order, from one query. */
  ids(collection: string, query: Pick<ListQuery, 'filters' | 'within'>): Promise<string[]>;
  /** By id, the one record that a relation leads to from each of these. One that leads to none is left out. */
  linkedIds(collection: string, ids: string[], relation: string): Promise<Map<string, string>>;
  listRelated(collection: string, parentId: string, relation: string, query: ListQuery): Promise<Page>;
  /** A figure for each measure. Exact ones are spelt as a decimal field is. Of nothing, a sum is 0 and the rest null. */
  aggregate(from: AggregateSource, query: AggregateQuery): Promise<Value[]>;
  /** The same figures for each group that has a row. With no `groupBy` there is one group. */
  groups(collection: string, query: GroupQuery): Promise<Group[]>;
  /** Checks the permission, the fields and the types of an update, and returns the values as they would be stored. */
  prepareUpdate(collection: string, values: Values): Values;
  /** The values with each number rounded to the decimals that its column keeps. A write refuses any more. */
  rounded(collection: string, values: Values): Values;
  consequencesOf(collection: string, fields: string[]): Consequences;
  /** Only reads. Whether the new values keep a row in scope, and meet the constraints, shows when they are applied. */
  foresee(writes: Write[]): Promise<Foreseen>;
  /**
   * One transaction, which is always rolled back. Its reads see its writes, and a refused `apply` leaves it usable.
   * `work` runs once, and must write only through the records that it is given.
   */
  rehearse<Result>(work: (writer: Writer, impersonate: Impersonate) => Promise<Result>): Promise<Result>;
}

/** The same data, to change. After an error nothing was written, unless `mayHaveHappened` says otherwise of it. */
export interface Writer extends Records {
  /** Writes all the rows or none, in one database. A set that meets a lock or a deadlock is tried again until the time limit. */
  apply(set: ChangeSet<Write | IndirectWrite>, hooks?: Hooks): Promise<Applied>;
  /** As `rehearse`, but committed unless `work` throws. `get` and the lists lock the rows that they return. */
  transaction<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result>;
}

/** All of the company's databases as one. Each call goes to the one that holds its collection. */
export interface CompanyDatabase {
  catalog(): Catalog;
  /**
   * Whether receipts are wanted, and their table can be used: in this collection's database, or else in all.
   * `refresh` notices one that somebody has created.
   */
  hasReceipts(collection?: string): boolean;
  /** Reads the schema again if it has changed. Cheap when it has not. */
  refresh(database?: string): Promise<void>;
  /** The one spelling of an id as far as the key's types tell, with no query: "007" is "7" only for a numeric key. */
  canonicalId(collection: string, id: string): string;
  /** Of a collection, or of a table whose rows go along with those of one. */
  layoutOf(table: string): Layout | undefined;
  /** For an undo to compare, and never to show. */
  hiddenValuesOf(collection: string, ids: string[], fields: string[]): Promise<HiddenValues[]>;
  as(grants: Grants): Records;
  /** Only for an effect that is passing the gate. */
  writingAs(grants: Grants): Writer;
  /**
   * Says for good whether the set with this receipt was written: if it was not, it no longer can be.
   * Gives the keys of the rows that it created, or nothing if it was not written. It asks the collection's database.
   */
  closeReceipt(receipt: string, collection?: string): Promise<{ newIds: string[] } | undefined>;
  close(): Promise<void>;
}

export type Search = Pick<ListQuery, 'search' | 'shouldSearchInRelation'>;
