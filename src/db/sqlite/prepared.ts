import type { Database, Statement } from 'better-sqlite3';

const MAX_PREPARED = 500;

/** Prepares each text once. Its rows come as arrays. */
export function preparingOn<Values extends unknown[], Row>(
  database: Database,
): (text: string) => Statement<Values, Row> {
  const prepared = new Map<string, Statement<Values, Row>>();

  return (text) => {
    const known = prepared.get(text);
    if (known) return known;

    const statement = database.prepare(text) as Statement<Values, Row>;
    if (prepared.size >= MAX_PREPARED) prepared.clear();
    prepared.set(text, statement.reader ? statement.raw() : statement);

    return statement;
  };
}
