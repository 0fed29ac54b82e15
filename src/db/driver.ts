import type { CalendarUnit } from '../definition/calendar.ts';
import type { Value } from '../definition/value.ts';
import type { ColumnType, DeclaredKeys, TableDescription } from './description.ts';
import type { Sql } from './sql.ts';

export type Row = unknown[];

/** What differs between the databases' SQL. Values given to it are normalized and not null. */
export interface Dialect {
  /** The expression that reads a column in a form that `decode` understands. */
  select(type: ColumnType, column: Sql): Sql;
  /** The expression that writes a value. */
  stored(type: ColumnType, value: Value): Sql;
  /** The two sides of a comparison. */
  comparable(type: ColumnType, column: Sql): Sql;
  operand(type: ColumnType, value: Value): Sql;
  /** Narrows an equality that the column's collation would widen to other letter cases. */
  exactly(type: ColumnType, column: Sql, texts: Sql): Sql | undefined;
  /** `pattern` has `%` and `_` as wildcards and `\` as its escape. */
  like(column: Sql, pattern: string, ignoresCase: boolean): Sql;
  /** Whether the text holds the word, in any case and with any accents. `pattern` is the word as `like` takes it. */
  holdsWord(column: Sql, word: string, pattern: string): Sql;
  match(column: Sql, pattern: string): Sql;
  length(column: Sql): Sql;
  /** The size of a value, found without sending it. */
  bytes(type: ColumnType, column: Sql): Sql;
  /** An aggregate of these columns over all rows, which differs if any of them does. SQLite has `version` instead. */
  digest?(columns: Sql[]): Sql;
  /** NULL sorts as the largest value. */
  orderNullable(expression: Sql, direction: Sql, isAscending: boolean): Sql;
  /** Exact for integers and decimals, as `sum` is. NULL counts as zero. */
  plus(type: ColumnType, augend: Sql, amount: Value): Sql;
  /** Of the values as they are shown, so floats do not drift. NULL of no values. */
  sum(type: ColumnType, column: Sql): Sql;
  /** Text that groups with no other letter case or accent. */
  distinct(type: ColumnType, column: Sql): Sql;
  /** An instant as a time with no zone, where extremes and groups would compare it on the session's clock. */
  inUtc?(column: Sql): Sql;
  /** The date on which the unit that holds the value begins in the zone. A time with no zone is in UTC. */
  firstDay(type: ColumnType, column: Sql, unit: CalendarUnit, zone: string): Sql;
  /** Fail now if a deferred constraint would at the commit, and leave the transaction as it was. */
  deferredChecks: Sql[];
  /** A running count of the rows that this connection has written, by triggers and foreign keys too. */
  rowsWritten?: Sql;
  cascadesFireTriggers: boolean;
  lockClause: Sql;
  /** A lock that an insert's foreign key has to wait for. */
  parentLockClause: Sql;
  emptyInsert: Sql;
  receiptsDefinition: Sql;
}

export interface StatementResult {
  rows: Row[];
  changed: number;
  insertedId?: string;
}

export interface Session {
  /** For statements of bounded cost and few shapes: each is prepared once. */
  run(statement: Sql): Promise<StatementResult>;
  /** For reads that may be slow, which are stopped at the time limit, and for what cannot be prepared. */
  scan(statement: Sql): Promise<Row[]>;
}

export interface TransactionOptions {
  /** The work awaits nothing but its transaction. */
  sharesCommit?: boolean;
  /** Any other work may be rolled back and run again. This waits for locks instead, and fails on a deadlock. */
  runsOnce?: boolean;
  /** Transactions that share one of these names run one after the other, as all of SQLite's do. */
  turns?: string[];
}

export type Work<Result> = (transaction: Session) => Promise<Result>;

export interface Driver extends Session {
  dialect: Dialect;
  /** What qualifies the name of the table of receipts, if anything does. */
  receiptsSchema?: string[];
  /** How many transactions and savepoints enclose this driver's statements. */
  depth?: number;
  transaction<Result>(work: Work<Result>, options?: TransactionOptions): Promise<Result>;
  /** Where others can commit during a transaction: reads outside it, and gives up on a lock after a moment. */
  aside?: Session;
  /** One statement that commits by itself. Only PostgreSQL has it, where one statement can write two tables. */
  autocommit?: Session['run'];
  /**
   * Only SQLite has it: something that differs whenever anybody has written since, or nothing if that is unclear.
   * `isAfterWrite` gives what it will be once the open transaction has ended.
   */
  version?(isInside: boolean, isAfterWrite: boolean): Promise<string | undefined>;
  schemaVersion(): Promise<string>;
  readSchema(): Promise<TableDescription[]>;
  close(): Promise<void>;
}

export interface DriverOptions {
  url: string;
  dir: string;
  querySeconds: number;
  keys?: DeclaredKeys;
  warn(message: string, cause?: unknown): void;
}

export type FailureKind =
  | 'unique'
  | 'foreign-key'
  | 'not-null'
  | 'check'
  | 'no-partition'
  | 'refused'
  | 'bad-value'
  | 'timeout'
  | 'locked'
  | 'deadlock'
  | 'denied'
  | 'schema-changed'
  | 'unreachable'
  | 'unknown';

/** A driver's error, sorted by its code. Any kind but `unknown` proves that the statement had no effect. */
export class DatabaseFailure extends Error {
  override readonly name = 'DatabaseFailure';
  readonly kind: FailureKind;
  readonly constraint: string | undefined;

  constructor(kind: FailureKind, cause?: unknown, constraint?: string) {
    super(`The database failed (${kind})`, { cause });
    this.kind = kind;
    this.constraint = constraint;
  }
}

export function failedWith(error: unknown, ...kinds: FailureKind[]): error is DatabaseFailure {
  return error instanceof DatabaseFailure && kinds.includes(error.kind);
}
