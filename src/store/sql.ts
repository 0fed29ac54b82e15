export type Parameter = string | number | Buffer | null;

/** One set of queries serves both dialects: `?` marks a parameter, times are milliseconds and JSON is text. */
export interface Sql {
  readonly dialect: 'sqlite' | 'postgres';
  /** Column names come back in camel case. */
  all<Row = unknown>(text: string, ...parameters: Parameter[]): Promise<Row[]>;
}

export interface Transaction extends Sql {
  /** For a statement whose outcome nothing needs before the commit. If it fails, so does the transaction. */
  send(text: string, ...parameters: Parameter[]): Promise<unknown>;
  afterCommit(callback: () => void): void;
}

/** `all` on the store itself only reads. */
export interface Store extends Sql {
  /** Resolves once the commit is durable. `work` awaits nothing but the transaction: others are queued behind it. */
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /**
   * As `transaction`, for the paths that every run takes: `work` may share its commit with work of other keys,
   * and may be rolled back and run again.
   */
  sharedTransaction<Result>(
    key: string,
    work: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result>;
  close(): Promise<void>;
}

/**
 * For statements of one transaction that do not depend on each other, so that they share a round trip.
 * Unlike `Promise.all` it leaves nothing running when it fails, and reports the first failure in their order.
 */
export async function together<const Pending extends readonly unknown[]>(
  ...pending: Pending
): Promise<{ -readonly [Index in keyof Pending]: Awaited<Pending[Index]> }> {
  await Promise.allSettled(pending);

  return Promise.all(pending);
}

export function camelCase(column: string): string {
  return column.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function toRows<Row>(keys: string[], rows: unknown[][]): Row[] {
  return rows.map((cells) => {
    const row: Record<string, unknown> = {};
    keys.forEach((key, index) => {
      row[key] = cells[index];
    });

    return row as Row;
  });
}

export function placeholders(count: number): string {
  return Array(count).fill('?').join(', ');
}

export type Condition = [text: string, ...parameters: (Parameter | undefined)[]];

/** Joins the conditions with `and`, leaving out those that are `false` or have an undefined parameter. */
export function where(...conditions: (Condition | false)[]): { text: string; parameters: Parameter[] } {
  const given = conditions.filter(
    (condition): condition is [string, ...Parameter[]] =>
      condition !== false && !condition.includes(undefined),
  );

  return {
    text: given.map(([text]) => text).join(' and ') || '1 = 1',
    parameters: given.flatMap(([, ...parameters]) => parameters),
  };
}
