import { DatabaseFailure } from '../db/driver.ts';

/** The addon is missing when npm skipped install scripts, and does not load under another major version of Node. */
const SQLITE_NOT_BUILT = /(Could not locate the bindings file|^The module ).*better_sqlite3\.node/s;
const BUILD_SQLITE =
  'better-sqlite3 is not built for this version of Node. In the folder where you installed Countersign, run ' +
  '`npm pkg set allowScripts.better-sqlite3=true --json`, then `npm rebuild better-sqlite3 --ignore-scripts=false`.';

/** Whoever runs a command is the operator, and is told the cause that a caller would not be. */
export function explain(error: unknown): string {
  const { message, cause, code } = error as NodeJS.ErrnoException;

  if (SQLITE_NOT_BUILT.test(message)) return BUILD_SQLITE;
  if (!(cause instanceof Error)) return message || String(code);

  const reason = explain(cause);

  if (reason === BUILD_SQLITE || error instanceof DatabaseFailure) return reason;

  return message.includes(reason) ? message : `${message} (${reason})`;
}
