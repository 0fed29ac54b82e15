export type Parameter = string | number | Buffer | null;

/** One set of queries serves both dialects: `?` marks a parameter, times are milliseconds and JSON is text. */
export interface Sql {
  readonly dialect: 'sqlite' | 'postgres';
  /** Column names come back in camel case. */
  all<Row = unknown>(text: string, ...parameters: Parameter[]): Promise<Row[]>;
}

/** One statement of a chain. It may select `id`, by name, from the first link or a required one that it `reads`. */
export interface ChainLink {
  name: string;
  text: string;
  parameters: Parameter[];
  reads?: string[];
  /** Only on SQLite: the earlier link whose id comes before the parameters. */
  ownedBy?: string;
  /** Only on SQLite: the statement is run for each of these, which follow the parameters. */
  rows?: Parameter[][];
  /** It must return a row: a trigger or a rule can drop an insert without an error. */
  isRequired?: boolean;
}

/** The `id` that the first link returned, and that of each required one. */
export type ChainResult = Record<string, number>;

export interface Chains {
  /**
   * Writes all links or none; on PostgreSQL they are one statement. The first returns an `id` and the others
   * select from it, so where it returns no row nothing is written, and the result is undefined.
   */
  chain(links: [ChainLink, ...ChainLink[]]): Promise<ChainResult | undefined>;
}

export interface Transaction extends Sql, Chains {
  /** For a statement whose outcome nothing needs before the commit. If it fails, so does the transaction. */
  send(text: string, ...parameters: Parameter[]): Promise<unknown>;
  afterCommit(callback: () => void): void;
}

/** `all` on the store itself only reads. */
export interface Store extends Sql, Chains {
  /**
   * Resolves once the commit is durable. `work` awaits nothing but the transaction, since others are queued
   * behind it. After a deadlock it is run again.
   */
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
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
  const texts: string[] = [];
  const parameters: Parameter[] = [];

  for (const condition of conditions) {
    if (condition === false || condition.includes(undefined)) continue;

    texts.push(condition[0]);
    parameters.push(...(condition.slice(1) as Parameter[]));
  }

  return { text: texts.join(' and ') || '1 = 1', parameters };
}

/** A table with one row for each item of a JSON list of lists, given as a parameter. Read it with `value ->> N`. */
export function jsonRows({ dialect }: Pick<Sql, 'dialect'>): string {
  return dialect === 'sqlite' ? 'json_each(?)' : 'json_array_elements(cast(? as json))';
}

/** A table with a `value` for each text in a JSON list, which is a column or a parameter. */
export function jsonTexts({ dialect }: Pick<Sql, 'dialect'>, list = '?'): string {
  return dialect === 'sqlite' ? `json_each(${list})` : `json_array_elements_text(cast(${list} as json))`;
}

/** That the column holds one of a few values. Without a list there is no condition. */
export function isAmong(column: string, values: Parameter[] | undefined): Condition | false {
  return values !== undefined && [`${column} in (${placeholders(values.length) || 'null'})`, ...values];
}

/** Joins the conditions with `or`, leaving out the same ones as `where`. Of none, it is false. */
export function anyOf(...conditions: (Condition | false)[]): Condition {
  const given = conditions.filter((each): each is Condition => each !== false && !each.includes(undefined));

  return [
    `(${given.map(([text]) => text).join(' or ') || '1 = 0'})`,
    ...given.flatMap(([, ...parameters]) => parameters),
  ];
}

/** As `where`, for a part of a larger condition. */
export function allOf(...conditions: (Condition | false)[]): Condition {
  const { text, parameters } = where(...conditions);

  return [`(${text})`, ...parameters];
}

/** The text of a JSON list of these columns. */
export function jsonArray({ dialect }: Pick<Sql, 'dialect'>, columns: string): string {
  return `cast(${dialect === 'sqlite' ? 'json_array' : 'json_build_array'}(${columns}) as text)`;
}
