import { sql } from 'kysely';
import type { CalendarUnit } from '../../definition/calendar.ts';
import type { Value } from '../../definition/value.ts';
import type { Dialect, Sql } from '../driver.ts';
import { onWallClock } from '../query/zone-offset.ts';
import type { ColumnType, Kind } from '../schema/table.ts';
import { asInt64 } from '../values/decimal.ts';

/** Applications write times in several shapes, so they are compared in one. */
const TIME_FORMATS: Partial<Record<Kind, string>> = {
  timestamp: '%Y-%m-%d %H:%M:%f',
  date: '%Y-%m-%d',
  time: '%H:%M:%f',
};

const NATIVE_PLACES = 4;
const MAX_NATIVE_UNITS = 1e10;

const GLOB_WILDCARDS: Record<string, string> = { '%': '*', _: '?' };

function parameter({ kind }: ColumnType, value: Value): unknown {
  const text = typeof value === 'object' ? '' : String(value);

  switch (kind) {
    case 'integer':
    case 'decimal':
      return asInt64(text) ?? Number(text);
    case 'boolean':
      return value ? 1n : 0n;
    case 'timestamp':
      return text.endsWith('Z') ? text : text.replace('T', ' ');
    case 'json':
      return JSON.stringify(value);
    case 'binary':
      return Buffer.from(text, 'base64');
    default:
      return value;
  }
}

function scaleOf({ scale }: ColumnType): Sql {
  return scale === undefined ? sql`null` : sql.lit(scale);
}

function comparable({ kind }: ColumnType, expression: Sql): Sql {
  const format = TIME_FORMATS[kind];
  if (format) return sql`strftime(${sql.lit(format)}, ${expression}, 'auto')`;
  if (kind === 'boolean') return sql`(lower(${expression}) not in ('0', 'f', 'false'))`;

  return kind === 'other' ? sql`cast(${expression} as text)` : expression;
}

/** SQLite's LIKE ignores case, and only that of ASCII. GLOB never does. */
function toGlob(pattern: string): string {
  return pattern.replace(
    /\\.|[%_*?[]/gs,
    (token) => GLOB_WILDCARDS[token] ?? token.slice(-1).replace(/[*?[]/, '[$&]'),
  );
}

const UNIT_STARTS: Record<CalendarUnit, (time: Sql) => Sql> = {
  day: () => sql``,
  week: () => sql`, '-6 days', 'weekday 1'`,
  month: () => sql`, 'start of month'`,
  quarter: (time) => sql`, 'start of month', -((strftime('%m', ${time}) - 1) % 3) || ' months'`,
  year: () => sql`, 'start of year'`,
};

function firstDay(_type: ColumnType, column: Sql, unit: CalendarUnit, zone: string): Sql {
  const time =
    zone === 'UTC'
      ? sql`${column}, 'auto'`
      : sql`${onWallClock(sql`unixepoch(${column}, 'auto')`, zone)}, 'unixepoch'`;

  return sql`date(${time}${UNIT_STARTS[unit](time)})`;
}

/**
 * SQLite itself adds the values that are small whole numbers of the last decimal place, which is nearly all. A call
 * into JavaScript for each row would take several times as long.
 */
function exactSum(type: ColumnType, column: Sql): Sql {
  const places = type.kind === 'integer' ? 0 : Math.min(type.scale ?? NATIVE_PLACES, NATIVE_PLACES);
  const factor = sql.lit(10 ** places);
  const units = sql`round(${column} * ${factor})`;
  const bound = sql.lit(MAX_NATIVE_UNITS / 10 ** places);
  const isPlain = sql`(${units} / ${factor} = ${column} and ${column} between -${bound} and ${bound})`;
  const plain = sql`sum(cast(${units} as integer)) filter (where ${isPlain})`;
  const rest = sql`countersign_sum(${column}, ${scaleOf(type)}) filter (where not ${isPlain})`;

  return sql`countersign_total(${plain}, ${sql.lit(places)}, ${rest})`;
}

export const sqliteDialect: Dialect = {
  select: (_type, column) => column,
  stored: (type, value) => sql`${parameter(type, value)}`,
  comparable,
  operand: (type, value) => comparable(type, sql`${parameter(type, value)}`),
  exactly: (column, texts) => sql`cast(${column} as text) collate binary in (${texts})`,
  like: (column, pattern, ignoresCase) =>
    ignoresCase
      ? sql`countersign_lower(cast(${column} as text)) glob ${toGlob(pattern.toLowerCase())}`
      : sql`${column} glob ${toGlob(pattern)}`,
  match: (column, pattern) => sql`countersign_match(cast(${column} as text), ${pattern})`,
  length: (column) => sql`length(${column})`,
  orderNullable: (expression, direction, isAscending) =>
    sql`${expression} ${direction} nulls ${sql.raw(isAscending ? 'last' : 'first')}`,
  plus: (type, augend, amount) =>
    type.kind === 'decimal'
      ? sql`countersign_add(${augend}, ${String(amount)}, ${scaleOf(type)})`
      : sql`${augend} + ${parameter(type, amount)}`,
  sum: (type, column) => (type.kind === 'float' ? sql`sum(${column})` : exactSum(type, column)),
  distinct: (column) => sql`${column} collate binary`,
  firstDay,
  deferredChecks: [],
  lockClause: sql``,
  emptyInsert: sql`default values`,
  receiptsDefinition: sql`(
    id text primary key, created_at text not null default current_timestamp, digest text
  ) without rowid`,
};
