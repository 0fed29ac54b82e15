import { setTimeout } from 'node:timers/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import {
  DatabaseFailure,
  type FailureKind,
  type Row,
  type Session,
  type StatementResult,
} from '../driver.ts';
import { compile, type Syntax } from '../sql.ts';
import { addFunctions } from './functions.ts';
import { preparingOn } from './prepared.ts';

const MAX_PAUSE_MS = 25;

/** SQLite gives a missing table or column only its general code, SQLITE_ERROR. */
const KINDS_BY_PREFIX: [string, FailureKind][] = [
  ['SQLITE_CONSTRAINT_UNIQUE', 'unique'],
  ['SQLITE_CONSTRAINT_PRIMARYKEY', 'unique'],
  ['SQLITE_CONSTRAINT_FOREIGNKEY', 'foreign-key'],
  ['SQLITE_CONSTRAINT_NOTNULL', 'not-null'],
  ['SQLITE_CONSTRAINT', 'check'],
  ['SQLITE_MISMATCH', 'bad-value'],
  ['SQLITE_TOOBIG', 'bad-value'],
  ['SQLITE_BUSY', 'locked'],
  ['SQLITE_READONLY', 'denied'],
  ['SQLITE_ERROR', 'schema-changed'],
];

export const SYNTAX: Syntax = { quote: '"', placeholder: () => '?' };

export interface SqliteConnection extends Pick<Session, 'run'> {
  database: Database;
  execute(text: string, values?: unknown[]): Promise<StatementResult>;
}

export function toFailure(code: string | undefined, cause: unknown): DatabaseFailure {
  const [, kind = 'unknown'] = KINDS_BY_PREFIX.find(([prefix]) => code?.startsWith(prefix)) ?? [];

  return new DatabaseFailure(kind, cause);
}

export function openConnection(path: string, busyTimeoutMs: number): SqliteConnection {
  // SQLite's own busy timeout would sleep on the event loop, so `execute` does the waiting.
  const database = new Sqlite(path, { fileMustExist: true, timeout: 0 }).defaultSafeIntegers();
  const statementFor = preparingOn<unknown[], Row>(database);
  addFunctions(database);

  function executeNow(text: string, values: unknown[]): StatementResult {
    const statement = statementFor(text);

    return statement.reader
      ? { rows: statement.all(values), changed: 0 }
      : { rows: [], changed: statement.run(values).changes };
  }

  async function execute(text: string, values: unknown[] = []): Promise<StatementResult> {
    const deadline = performance.now() + busyTimeoutMs;

    for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
      try {
        return executeNow(text, values);
      } catch (error) {
        const failure = toFailure(error instanceof Sqlite.SqliteError ? error.code : undefined, error);
        if (failure.kind !== 'locked' || performance.now() > deadline) throw failure;
      }

      await setTimeout(pauseMs);
    }
  }

  return {
    database,
    execute,
    run(statement) {
      const { text, values } = compile(SYNTAX, statement);

      return execute(text, values);
    },
  };
}
