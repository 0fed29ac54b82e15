import type { Database } from 'better-sqlite3';

/** The reader processes get this function as source text, so it may use nothing outside itself. */
export function addFunctions(database: Database): void {
  database.function('countersign_lower', { deterministic: true }, (text: string | null) =>
    text === null ? null : text.toLowerCase(),
  );
  database.function('countersign_match', { deterministic: true }, (text: string | null, pattern: string) =>
    text === null ? null : Number(new RegExp(pattern, 's').test(text)),
  );
}
