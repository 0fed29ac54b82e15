import Database from 'better-sqlite3';
import { preparingOn } from '../db/sqlite/prepared.ts';
import type { Parameter } from './sql.ts';

export interface StoreConnection {
  database: Database.Database;
  rowsOf(text: string, parameters?: Parameter[]): unknown[][];
  /** The first value that the statement returns or, if it is one that returns none, the rowid that it inserted. */
  idFrom(text: string, parameters: Parameter[]): number | undefined;
  columnsOf(text: string): string[];
  onlyReads(text: string): boolean;
}

export function connect(path: string, purpose: 'reading' | 'writing' | 'migrating'): StoreConnection {
  const database = new Database(path, { timeout: 5000, readonly: purpose === 'reading' });
  const statementFor = preparingOn<Parameter[], unknown[]>(database);

  if (purpose !== 'reading') {
    // A commit writes a dozen whole pages for a few short rows. A file that exists keeps the size that it has.
    database.pragma('page_size = 2048');
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = FULL');
    database.pragma('foreign_keys = ON');
    // Most commits change the same few pages, and a checkpoint copies each page once.
    database.pragma('wal_autocheckpoint = 4000');
  }
  // Savepoints would otherwise copy the pages that they touch to a temporary file. A migration touches
  // too many to hold them in memory.
  if (purpose === 'writing') database.pragma('temp_store = MEMORY');

  return {
    database,
    rowsOf(text, parameters = []) {
      const statement = statementFor(text);
      if (statement.reader) return statement.all(...parameters);

      statement.run(...parameters);

      return [];
    },
    idFrom(text, parameters) {
      const statement = statementFor(text);
      if (statement.reader) return statement.all(...parameters)[0]?.[0] as number | undefined;

      const { changes, lastInsertRowid } = statement.run(...parameters);

      return changes > 0 ? Number(lastInsertRowid) : undefined;
    },
    onlyReads: (text) => statementFor(text).readonly,
    columnsOf: (text) =>
      statementFor(text)
        .columns()
        .map(({ name }) => name),
  };
}
