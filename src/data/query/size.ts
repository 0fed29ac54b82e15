import type { Column, Kind } from '../../db/description.ts';
import type { Dialect, Row } from '../../db/driver.ts';
import { type Sql, sql } from '../../db/sql.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';

const MIB = 1024 * 1024;
const UNBOUNDED_KINDS: ReadonlySet<Kind> = new Set<Kind>(['text', 'binary', 'json', 'array', 'other']);
const SHORT_TEXT = 1000;
/** So much of each row is read before its size is known, and at least so much of each value. */
const UNMEASURED_ROW_BYTES = 32 * 1024;
export const SMALL_VALUE_BYTES = 4096;

/** How many bytes of values one call may still take into memory. */
export class Allowance {
  #spent = 0;

  constructor(
    private readonly mebibytes: number,
    private readonly refusal: (limit: string) => string,
  ) {}

  /** Refuses what would be too much even by itself. */
  admit(bytes: number): void {
    if (bytes > this.mebibytes * MIB)
      throw new CountersignError('too_large', this.refusal(`${this.mebibytes} MiB`));
  }

  spend(bytes: number): void {
    this.#spent += bytes;
    this.admit(this.#spent);
  }
}

function tooMuchToRead(limit: string): string {
  return `These records hold more than ${limit}, which is the most that one read takes. Ask for fewer records or fields.`;
}

export function allowanceForPage(): Allowance {
  return new Allowance(32, tooMuchToRead);
}

export function allowanceForRecords(): Allowance {
  return new Allowance(64, tooMuchToRead);
}

export function allowanceForChange(): Allowance {
  return new Allowance(64, (limit) => `One change holds at most ${limit} of values, and this one has more.`);
}

export function bytesOf(value: Value): number {
  if (typeof value === 'string') return Buffer.byteLength(value);

  return typeof value === 'object' && value !== null ? Buffer.byteLength(JSON.stringify(value)) : 0;
}

export function bytesOfAll(values: Values): number {
  return Object.values(values).reduce<number>((sum, value) => sum + bytesOf(value), 0);
}

export function mayBeLarge({
  kind,
  bitBytes,
  maxLength = bitBytes ?? Number.POSITIVE_INFINITY,
}: Column): boolean {
  return UNBOUNDED_KINDS.has(kind) && maxLength > SHORT_TEXT;
}

/** One value of a select list. `at` puts an expression on its column into the statement. */
export interface Selected {
  column: Column;
  at(express: (column: Column, name: Sql) => Sql): Sql;
}

export function sizeOf({ bytes }: Dialect, selected: Selected[]): Sql {
  const sizes = selected
    .filter(({ column }) => mayBeLarge(column))
    .map(({ at }) => sql`coalesce(${at(bytes)}, 0)`);

  // PostgreSQL would add them up in 32 bits.
  return sql.join([sql`0.0`, ...sizes], ' + ');
}

export interface SelectList {
  whole: Sql;
  /** The same with NULL for each value of more than `cap` bytes, and then the row's size. */
  capped?: { list: Sql; cap: number };
}

export function selectListOf(dialect: Dialect, selected: Selected[]): SelectList {
  const whole = sql.keep(sql.join(selected.map(({ at }) => at(dialect.select))));
  const largeCount = selected.filter(({ column }) => mayBeLarge(column)).length;
  if (largeCount === 0) return { whole };

  const cap = Math.max(SMALL_VALUE_BYTES, Math.floor(UNMEASURED_ROW_BYTES / largeCount));
  const ifSmall = (column: Column, name: Sql): Sql =>
    sql`case when ${dialect.bytes(column, name)} <= ${sql.lit(cap)} then ${dialect.select(column, name)} end`;
  const values = selected.map(({ column, at }) => at(mayBeLarge(column) ? ifSmall : dialect.select));

  return { whole, capped: { list: sql.keep(sql.join([...values, sizeOf(dialect, selected)])), cap } };
}

/** Small rows take one statement. Large ones stay in the database until their size is known to be allowed. */
export async function readWithin(
  allowance: Allowance,
  { whole, capped }: SelectList,
  read: (list: Sql) => Promise<Row[]>,
): Promise<Row[]> {
  if (!capped) return read(whole);

  const rows = await read(capped.list);
  const sizes = rows.map((row) => Number(row.pop()));
  allowance.spend(sizes.reduce((sum, size) => sum + size, 0));

  return sizes.some((size) => size > capped.cap) ? read(whole) : rows;
}
