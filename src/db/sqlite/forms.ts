import { DAY_MS } from '../../vocabulary.ts';
import type { Column, ColumnType, StoredForm, TableDescription } from '../description.ts';
import { failedWith } from '../driver.ts';
import type { Sql } from '../sql.ts';
import { sql } from '../sql.ts';
import type { SqliteConnection } from './connection.ts';

const SAMPLED_ROWS = 200;

/** As seconds this would be the year 5138, and as milliseconds it is 1973. */
const LEAST_MILLISECONDS = 1e11;
/** The years 1 to 9999. */
const JULIAN_DAYS = { first: 1_721_425, last: 5_373_485, ofEpoch: 2_440_587.5 };

const LAYOUT = /^\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d(?:\.(\d+))?(Z| ?\+00:?00)?$/;
const TRUTHS: [string, string][] = [
  ['t', 'f'],
  ['true', 'false'],
  ['TRUE', 'FALSE'],
  ['True', 'False'],
];

/** A time that is held as a number, as text in UTC. Anything else stays as it is. */
export function timeAsText({ form }: ColumnType, value: Sql): Sql {
  const { first, last, ofEpoch } = JULIAN_DAYS;
  const mayBeJulian = form?.unit === undefined || form.unit === 'days';
  const seconds =
    form?.unit === 'milliseconds'
      ? sql`${value} / 1000.0`
      : sql`case when abs(${value}) >= ${sql.lit(LEAST_MILLISECONDS)} then ${value} / 1000.0
          when ${sql.lit(Number(mayBeJulian))} and ${value} between ${sql.lit(first)} and ${sql.lit(last)}
          then (${value} - ${sql.lit(ofEpoch)}) * 86400 else ${value} end`;

  return sql`(case when typeof(${value}) in ('integer', 'real')
    then coalesce(strftime('%Y-%m-%dT%H:%M:%fZ', ${seconds}, 'unixepoch'), ${value}) else ${value} end)`;
}

/** A normalized date, or date and time, as the column's other rows hold one. */
export function timeInForm({ kind, form = {} }: ColumnType, text: string): unknown {
  const hasZone = text.endsWith('Z');

  if (form.unit) {
    const milliseconds = Date.parse(kind === 'date' || hasZone ? text : `${text}Z`);
    if (form.unit === 'days') return milliseconds / DAY_MS + JULIAN_DAYS.ofEpoch;

    return BigInt(form.unit === 'seconds' ? Math.floor(milliseconds / 1000) : milliseconds);
  }

  const { separator, digits = 0, zone = '' } = form;
  if (kind === 'date' || !separator || hasZone !== Boolean(zone))
    return hasZone ? text : text.replace('T', ' ');

  const [whole = '', given = ''] = text.replace('Z', '').split('.');
  const fraction = given.padEnd(digits, '0');

  return `${whole.replace('T', separator)}${fraction && `.${fraction}`}${zone}`;
}

export function formOfTimes(values: unknown[]): StoredForm {
  const numbers = values
    .filter((value) => typeof value === 'number' || typeof value === 'bigint')
    .map(Number);

  if (numbers.length * 2 < values.length) {
    const [, separator, fraction = '', zone] = LAYOUT.exec(String(values.at(-1))) ?? [];

    return { separator, digits: fraction.length, zone };
  }
  if (numbers.some((number) => Math.abs(number) >= LEAST_MILLISECONDS)) return { unit: 'milliseconds' };

  const isJulian = numbers.every((number) => number >= JULIAN_DAYS.first && number <= JULIAN_DAYS.last);

  return { unit: isJulian ? 'days' : 'seconds' };
}

export async function sampleOf(
  read: (text: string) => Promise<unknown[][]>,
  table: string,
  columns: Column[],
): Promise<unknown[][]> {
  const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;
  const names = columns.map(({ name }) => quote(name));
  const rows =
    names.length > 0 ? await read(`select ${names} from ${quote(table)} limit ${SAMPLED_ROWS}`) : [];

  return columns.map((_, index) => rows.map((row) => row[index]).filter((value) => value !== null));
}

export function isTime({ kind }: Column): boolean {
  return kind === 'timestamp' || kind === 'date';
}

/**
 * SQLite has no type for a time or a truth, and each application spells them in its own way. The first rows tell
 * which. Returns the tables to look at again, if no time was found at all.
 */
export async function learnForms(
  { execute }: SqliteConnection,
  tables: TableDescription[],
): Promise<TableDescription[]> {
  // One table that needs the application's own collation must not keep the others from being read.
  const read = (text: string) =>
    execute(text).then(
      ({ rows }) => rows,
      (error: unknown) => (failedWith(error, 'schema-changed') ? [] : Promise.reject(error)),
    );

  for (const table of tables) {
    const columns = table.columns.filter((column) => isTime(column) || column.kind === 'boolean');
    const samples = await sampleOf(read, table.name, columns.filter(isStored));

    for (const [index, column] of columns.filter(isStored).entries()) {
      const values = samples[index] ?? [];
      if (values.length === 0) continue;

      column.form = isTime(column)
        ? formOfTimes(values)
        : { truths: TRUTHS.find((truths) => truths.includes(String(values.at(-1)))) };
    }
  }

  const times = tables.flatMap((table) => table.columns.filter(isTime));
  const known = times.filter(({ form }) => form);
  const inMilliseconds = known.filter(({ form }) => form?.unit === 'milliseconds');
  const usesMilliseconds = inMilliseconds.length > 0 && inMilliseconds.length * 2 >= known.length;

  // An empty column is taken to be as the database's others are.
  for (const column of usesMilliseconds ? times : []) {
    if (!column.form && column.kind !== 'date') column.form = { unit: 'milliseconds' };
  }

  return known.length > 0 ? [] : tables.filter((table) => table.columns.some(isTime));
}

/** A generated column may call a function that only the company's application has. */
function isStored({ isGenerated }: Column): boolean {
  return !isGenerated;
}
