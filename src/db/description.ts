export const RECEIPTS_TABLE = 'countersign_receipts';

/** `timestamp` has no zone and `instant` has one. `other` is any type that travels as the database's own text. */
export type Kind =
  | 'text'
  | 'integer'
  | 'decimal'
  | 'float'
  | 'boolean'
  | 'timestamp'
  | 'instant'
  | 'date'
  | 'time'
  | 'enum'
  | 'uuid'
  | 'json'
  | 'binary'
  | 'array'
  | 'other';

/** How the rows of a SQLite column spell a time or a truth. */
export interface StoredForm {
  /** Since 1970, or Julian days. */
  unit?: 'milliseconds' | 'seconds' | 'days';
  separator?: string;
  digits?: number;
  zone?: string;
  truths?: [string, string];
}

export interface ColumnType {
  kind: Kind;
  labels?: string[];
  element?: ColumnType;
  maxLength?: number;
  range?: { min: bigint; max: bigint };
  precision?: number;
  scale?: number;
  /** A PostgreSQL `numeric` with a negative scale ends in this many zeros. */
  zeros?: number;
  /** How many decimals of a second a time keeps. */
  secondDigits?: number;
  /** A `char`, which keeps no trailing space. */
  isPadded?: boolean;
  /** A MySQL BINARY, which is filled up to this length with zeros. */
  fixedBytes?: number;
  /** SQLite keeps decimals as doubles, and a time's zone only where the value was written with one. */
  isLooselyStored?: boolean;
  /** A MySQL geometry, which travels as its bytes. */
  isSpatial?: boolean;
  /** A MySQL BIT of this many bytes. */
  bitBytes?: number;
  /** A float of 32 bits. */
  isSingle?: boolean;
  /** A MySQL SET, whose value lists some of these between commas. */
  members?: string[];
  /** PostgreSQL's `money`, whose own text depends on the locale. */
  isMoney?: boolean;
  /** The name of a PostgreSQL array type whose text has no commas between its items. */
  castTo?: string;
  /** A PostgreSQL collation under which different texts can be equal. */
  hasLooseCollation?: boolean;
  /** What this database holds beyond the kind's usual values, such as `NaN`. It travels as it is. */
  unusual?: RegExp;
  form?: StoredForm;
}

export interface Column extends ColumnType {
  name: string;
  isNullable: boolean;
  hasDefault: boolean;
  isGenerated: boolean;
  /** The SQL from which a generated column is computed. */
  expression?: string;
  isAutoIncrement?: boolean;
  isFilledByTrigger?: boolean;
  /** As with MySQL's `on update current_timestamp`. */
  isSetOnUpdate?: boolean;
  /** SQL that draws the column's default, and for a sequence, SQL that gives the session's last draw. */
  generator?: { next: string; last?: string };
}

export interface Constraint {
  name?: string;
  columns: string[];
}

export interface ForeignKey extends Constraint {
  target: string;
  targetColumns: string[];
  /** Set if only the settings know it, with the names that they give its two directions. */
  declared?: { name: string; inverse?: string };
}

export type WriteKind = 'create' | 'update' | 'delete';

/** What a foreign key does to its rows when the row that they refer to is deleted or altered. */
export type ReferentialAction = 'cascade' | 'set-null' | 'set-default';

/** Where rows lie: in a table, or in one of its partitions. `isOnly` leaves out the tables that inherit from it. */
export interface Place {
  path: string[];
  isOnly?: boolean;
}

/** A foreign key that writes, as the table to which it refers knows it. */
export interface Cascade {
  /** The name of the table that holds the key. */
  holder: string;
  columns: string[];
  targetColumns: string[];
  onDelete?: ReferentialAction;
  onUpdate?: ReferentialAction;
  /** Those of `columns` that a deletion sets, if not all. */
  setOnDelete?: string[];
  /** By column, the SQL of its default. */
  defaults?: Record<string, string | null>;
  /** Where the key binds other rows than all of each table's. */
  places?: { holder: Place; target: Place };
}

export interface Trigger {
  name: string;
  kinds: WriteKind[];
  /** An update fires it only by writing one of these. */
  columns?: string[];
  source: string;
}

/** A table as the database describes it, before anything is hidden. */
export interface TableDescription {
  name: string;
  /** Absent in the main one. */
  database?: string;
  /** The parts of the name that SQL needs: the schema, where there is one, and the table. */
  path: string[];
  columns: Column[];
  primaryKey: string[];
  uniques: Constraint[];
  checks: Constraint[];
  foreignKeys: ForeignKey[];
  cascades: Cascade[];
  triggers: Trigger[];
  /** Other tables inherit from it. Their rows are its rows too, and its key does not bind them. */
  hasHeirs?: boolean;
  /** The tables that it inherits from. */
  parents?: string[];
  /** A row policy may keep some rows from the database's user, though not from a foreign key. */
  hidesRows?: boolean;
  leftOutBecause?: string;
  /** What it is, if it is a view or the like, which has no key of its own and is never written. */
  viewKind?: string;
  /** A view's SQL. It is absent if the database keeps it back, or if it does not name all that the view reads. */
  definition?: string;
  lacksTransactions?: boolean;
  /** A table with no transactions, to which a trigger of this one may write. */
  outlivesRollbackIn?: string;
  /** A rule or a trigger may put a new row into another table. */
  routesInserts?: boolean;
  /** SQLite's `ON CONFLICT REPLACE`, which would delete the row that is in the way. */
  replacesOnConflict?: boolean;
  /** PostgreSQL lets only a user who may update a table lock its rows. */
  deniesLocks?: boolean;
}

/** By collection: the columns that the settings name as its key. */
export type DeclaredKeys = Record<string, string[] | undefined>;

export function integerOf(bits: number, isUnsigned = false): ColumnType {
  const count = 2n ** BigInt(bits);
  const min = isUnsigned ? 0n : -count / 2n;

  return { kind: 'integer', range: { min, max: min + count - 1n } };
}

export function emptyDescription(name: string, path: string[]): TableDescription {
  return {
    name,
    path,
    columns: [],
    primaryKey: [],
    uniques: [],
    checks: [],
    foreignKeys: [],
    cascades: [],
    triggers: [],
  };
}

const ACTIONS: Record<string, ReferentialAction> = {
  CASCADE: 'cascade',
  'SET NULL': 'set-null',
  'SET DEFAULT': 'set-default',
};

/** Nothing for a rule that only refuses. */
export function actionOf(rule: unknown): ReferentialAction | undefined {
  return ACTIONS[String(rule)];
}

export function writeKindOf(event: string): WriteKind | undefined {
  return ({ insert: 'create', update: 'update', delete: 'delete' } as const)[event.toLowerCase() as 'insert'];
}

export function keyOf({ primaryKey, uniques, columns }: TableDescription): string[] {
  if (primaryKey.length > 0) return primaryKey;

  const neverNull = columns.filter((column) => !column.isNullable).map((column) => column.name);

  return uniques.find((unique) => unique.columns.every((name) => neverNull.includes(name)))?.columns ?? [];
}

/** Whether the database lets no two rows have the same values in these columns. */
export function isUniqueIn({ primaryKey, uniques }: TableDescription, names: string[]): boolean {
  return [primaryKey, ...uniques.map((unique) => unique.columns)].some(
    (columns) => columns.length > 0 && columns.every((column) => names.includes(column)),
  );
}

export function isNumeric({ kind }: ColumnType): boolean {
  return kind === 'integer' || kind === 'decimal';
}
