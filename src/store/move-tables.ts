import { createHash } from 'node:crypto';
import type Database from 'better-sqlite3';
import { CountersignError } from '../errors.ts';
import type { Transaction } from './sql.ts';

const MAX_BATCH_ROWS = 2000;
const MAX_BATCH_CHARACTERS = 2_000_000;
/** Of each row's SHA-256: as many as PostgreSQL reads as a positive bigint. */
const DIGEST_DIGITS = 15;

export interface Table {
  name: string;
  columns: string[];
}

/** The sum of the rows' digests does not depend on their order, in which two databases would differ. */
export interface Tally {
  rows: number;
  sum: bigint;
}

type Cell = string | number | bigint | Buffer | null;

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Each comes after those that it refers to. */
export function tablesOf(source: Database.Database): Table[] {
  const list = (query: string, ...parameters: string[]): string[] =>
    source
      .prepare<string[], string>(query)
      .pluck()
      .all(...parameters);
  const seen = new Set<string>();

  function withParents(name: string): Table[] {
    if (seen.has(name)) return [];
    seen.add(name);

    return [
      ...list('select "table" from pragma_foreign_key_list(?)', name).flatMap(withParents),
      { name, columns: list('select name from pragma_table_info(?)', name) },
    ];
  }

  return list("select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*'").flatMap(
    withParents,
  );
}

/** As PostgreSQL reads and writes it. Its text cannot hold a NUL, so a store there has U+FFFD in its place. */
function textOf(cell: Cell): string | null {
  if (cell === null) return null;

  return Buffer.isBuffer(cell) ? `\\x${cell.toString('hex')}` : String(cell).replaceAll('\0', '\uFFFD');
}

/** A NUL in a sealed entry cannot be replaced: that would break the seal. */
function assertSealHolds(table: string, row: Cell[]): void {
  if (table !== 'activity' || !row.some((cell) => typeof cell === 'string' && cell.includes('\0'))) return;

  throw new CountersignError(
    'unprocessable',
    `Entry ${row[0]} of the activity log holds a NUL character, which PostgreSQL cannot store. Nothing was moved. The store can be moved once retention has removed that entry.`,
  );
}

function digestOf(cells: (string | null)[]): bigint {
  const hash = createHash('sha256');
  for (const cell of cells) hash.update(cell === null ? '\0' : `=${cell}\0`);

  return BigInt(`0x${hash.digest('hex').slice(0, DIGEST_DIGITS)}`);
}

/** Holds one batch in memory. Returns the tally of what it read. */
export async function copyTable(
  source: Database.Database,
  target: Transaction,
  { name, columns }: Table,
): Promise<Tally> {
  const listed = columns.map(quote).join(', ');
  const rows = source.prepare<[], Cell[]>(`select ${listed} from ${quote(name)}`);
  const tally = { rows: 0, sum: 0n };
  let batch: string[] = [];
  let characters = 0;

  async function flush(): Promise<void> {
    await target.all(
      `insert into ${quote(name)} (${listed})
       select ${listed} from json_populate_recordset(cast(null as ${quote(name)}), cast(? as json))`,
      `[${batch.join()}]`,
    );
    batch = [];
    characters = 0;
  }

  for (const row of rows.raw().safeIntegers().iterate()) {
    assertSealHolds(name, row);

    const cells = row.map(textOf);
    const json = JSON.stringify(Object.fromEntries(columns.map((column, index) => [column, cells[index]])));
    tally.rows += 1;
    tally.sum += digestOf(cells);
    characters += json.length;

    if (batch.push(json) >= MAX_BATCH_ROWS || characters >= MAX_BATCH_CHARACTERS) await flush();
  }
  await flush();

  return tally;
}

/** PostgreSQL computes the same tally from what it now holds. */
export async function assertCopied(
  target: Transaction,
  { name, columns }: Table,
  expected: Tally,
): Promise<void> {
  const cells = columns.map(
    (column) =>
      `coalesce(convert_to('=' || cast(${quote(column)} as text), 'UTF8'), '') || decode('00', 'hex')`,
  );
  const digest = `left(encode(sha256(${cells.join(' || ')}), 'hex'), ${DIGEST_DIGITS})`;
  const [found] = await target.all<{ rows: number; sum: string }>(
    `select count(*) as rows,
       cast(coalesce(sum(cast(cast('x' || ${digest} as bit(${DIGEST_DIGITS * 4})) as bigint)), 0) as text) as sum
     from ${quote(name)}`,
  );
  if (found?.rows === expected.rows && BigInt(found.sum) === expected.sum) return;

  throw new CountersignError(
    'conflict',
    `The copy of the table "${name}" differs from the original, so nothing was moved.`,
  );
}

/** An id that the source has handed out is not used again, even if its row is gone. */
export async function continueSequences(source: Database.Database, target: Transaction): Promise<void> {
  const used = source.prepare<[], { name: string; seq: number }>(
    'select name, seq from sqlite_sequence where seq > 0',
  );

  for (const { name, seq } of used.all()) {
    await target.all(
      `select setval(pg_get_serial_sequence(quote_ident(table_name), column_name), ?) from information_schema.columns
       where table_schema = current_schema() and table_name = ? and is_identity = 'YES'`,
      seq,
      name,
    );
  }
}
