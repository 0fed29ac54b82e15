import { type ChildProcess, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import type { Row } from '../driver.ts';
import { addFunctions } from './functions.ts';

export interface ReadRequest {
  text: string;
  values: unknown[];
}

export type ReadReply = { rows: Row[] } | { failure: { code?: string; message: string } };

/** Runs in the child, from its source text, so it may use nothing outside itself. It ends with its parent. */
function serveReads(Database: typeof Sqlite, prepare: typeof addFunctions): void {
  const [, , path, timeout] = process.argv;
  const database = new Database(path, { readonly: true, timeout: Number(timeout) }).defaultSafeIntegers();
  prepare(database);

  process.on('message', ({ text, values }: ReadRequest) => {
    try {
      process.send?.({ rows: database.prepare(text).raw().all(values) });
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      process.send?.({ failure: { code, message } });
    }
  });
}

/** A process and not a thread: nothing can stop a thread that is inside SQLite. */
export function spawnReader(path: string, busyTimeoutMs: number): ChildProcess {
  const library = createRequire(import.meta.url).resolve('better-sqlite3');
  const program = `(${serveReads})(require(process.argv[1]), ${addFunctions})`;
  const linearMatching = '--enable-experimental-regexp-engine-on-excessive-backtracks';

  return spawn(process.execPath, [linearMatching, '-e', program, library, path, String(busyTimeoutMs)], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  });
}
