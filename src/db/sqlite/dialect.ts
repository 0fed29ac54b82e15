import type { CalendarUnit } from '../../definition/calendar.ts';
import type { Value } from '../../definition/value.ts';
import { asInt64 } from '../decimal.ts';
import type { ColumnType, Kind } from '../description.ts';
import type { Dialect } from '../driver.ts';
import type { Sql } from '../sql.ts';
import { sql } from '../sql.ts';
import { wordPattern } from '../word-pattern.ts';
import { onWallClock } from '../zone-offset.ts';
import { timeAsText, timeInForm } from './forms.ts';

/** Applications write times in several shapes, so they are compared in one. */
const TIME_FORMATS: Partial<Record<Kind, string>> = {
  timestamp: '%Y-%m-%d %H:%M:%f',
  date: '%Y-%m-%d',
  time: '%H:%M:%f',
};

const MILLISECOND_DIGITS = 3;
const NATIVE_PLACES = 4;
/** Doubles of this size have no fraction, and its own low bits are zero. */
const ROUNDER = sql.lit(1.5 * 2 ** 52);
/** Of an integer's 64, so that a billion rows cannot overflow their sum. */
const SPARE_BITS = sql.lit(30);

const GLOB_WILDCARDS: Record<string, string> = { '%': '*', _: '?' };

function parameter(type: ColumnType, value: Value): unknown {
  const { kind, form } = type;
  const text = typeof value === 'object' ? '' : String(value);

  switch (kind) {
    case 'integer':
    case 'decimal':
      return asInt64(text) ?? Number(text);
    case 'boolean':
      return (typeof value === 'boolean' && form?.truths?.[value ? 0 : 1]) || BigInt(Number(value));
    case 'float':
      return Number(value);
    case 'other':
      return Number.isInteger(value) ? BigInt(text) : value;
    case 'timestamp':
    case 'date':
      return timeInForm(type, text);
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

/** A group or an extreme is shown in this shape, so it has the zone that the column's values have. */
function formatOf({ kind, form }: ColumnType): string | undefined {
  return kind === 'timestamp' && (form?.unit || form?.zone) ? `${TIME_FORMATS[kind]}Z` : TIME_FORMATS[kind];
}

function timeOrItself(type: ColumnType, expression: Sql): Sql {
  return type.kind === 'timestamp' || type.kind === 'date' ? timeAsText(type, expression) : expression;
}

/** `strftime` knows only milliseconds, so a column that holds more decimals takes them from its text. */
function inFormat({ form }: ColumnType, format: string, time: Sql): Sql {
  if ((form?.digits ?? 0) <= MILLISECOND_DIGITS) return sql`strftime(${sql.lit(format)}, ${time}, 'auto')`;

  const [whole = '', zone = ''] = format.split('%f');
  const fraction = sql`cast(substr(${time}, instr(${time} || '.', '.')) as real)`;

  return sql`(strftime(${sql.lit(`${whole}%S`)}, ${time}, 'auto') || substr(printf('%.9f', ${fraction}), 2) || ${sql.lit(zone)})`;
}

function comparable(type: ColumnType, expression: Sql): Sql {
  const { kind, scale } = type;
  const format = formatOf(type);
  if (format) return inFormat(type, format, timeOrItself(type, expression));

  if (kind === 'boolean') {
    return sql`(case lower(${expression}) when 't' then 1 when 'true' then 1 when 'f' then 0 when 'false' then 0
      else ${expression} end)`;
  }
  // SQLite keeps digits past the declared scale, which are not shown.
  if (scale) {
    return sql`(case when typeof(${expression}) = 'real' and ${expression} <> round(${expression}, ${sql.lit(scale)})
      then countersign_add(${expression}, 0, ${sql.lit(scale)}) else ${expression} end)`;
  }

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

function firstDay(type: ColumnType, stored: Sql, unit: CalendarUnit, zone: string): Sql {
  const column = timeAsText(type, stored);
  const time = zone === 'UTC' ? column : sql`${onWallClock(sql`unixepoch(${column})`, zone)}, 'unixepoch'`;

  return sql`date(${time}${UNIT_STARTS[unit](time)})`;
}

/**
 * SQLite itself adds each value as a small whole number of the last decimal place, which for nearly all is exact.
 * JavaScript corrects the sum for the others: a call for each row would take several times as long. Even SQLite's
 * own `round` and `between` would add half, so operators alone round the units and cut them to size.
 */
function exactSum(type: ColumnType, column: Sql): Sql {
  const places = type.kind === 'integer' ? 0 : Math.min(type.scale ?? NATIVE_PLACES, NATIVE_PLACES);
  const factor = sql.raw(`1e${places}`);
  const units = sql`((${column} * ${factor} + ${ROUNDER}) << ${SPARE_BITS} >> ${SPARE_BITS})`;
  const correction = sql`countersign_correct(${units}, ${sql.lit(places)}, ${column}, ${scaleOf(type)})
    filter (where ${units} / ${factor} <> ${column})`;

  return sql`countersign_total(sum(${units}), ${sql.lit(places)}, ${correction})`;
}

/** Those that the exact sum can hold are added by it. */
function sumOfFloats(type: ColumnType, column: Sql): Sql {
  const fits = sql`abs(${column}) between 1e-20 and 1e24`;

  return sql`(cast(${exactSum(type, sql`iif(${fits}, ${column}, 0)`)} as real) + sum(iif(${fits}, 0, ${column})))`;
}

export const sqliteDialect: Dialect = {
  select: timeOrItself,
  stored: (type, value) => sql`${parameter(type, value)}`,
  comparable,
  operand: (type, value) => {
    const format = formatOf(type);
    if (format) return inFormat(type, format, sql`${value}`);

    const given = sql`${parameter({ ...type, form: undefined }, value)}`;

    return type.kind === 'other' ? comparable(type, given) : given;
  },
  exactly: (_type, column, texts) => sql`cast(${column} as text) collate binary in (${texts})`,
  like: (column, pattern, ignoresCase) =>
    ignoresCase
      ? sql`countersign_lower(cast(${column} as text)) glob ${toGlob(pattern.toLowerCase())}`
      : sql`${column} glob ${toGlob(pattern)}`,
  holdsWord: (column, word) => sqliteDialect.match(column, wordPattern(word)),
  match: (column, pattern) => sql`countersign_match(cast(${column} as text), ${pattern})`,
  length: (column) => sql`length(${column})`,
  bytes: (_type, column) => sql`octet_length(${column})`,
  orderNullable: (expression, direction, isAscending) =>
    sql`${expression} ${direction} nulls ${sql.raw(isAscending ? 'last' : 'first')}`,
  plus: (type, augend, amount) =>
    type.kind === 'decimal'
      ? sql`countersign_add(coalesce(${augend}, 0), ${String(amount)}, ${scaleOf(type)})`
      : sql`coalesce(${augend}, 0) + ${parameter(type, amount)}`,
  sum: (type, column) => (type.kind === 'float' ? sumOfFloats(type, column) : exactSum(type, column)),
  distinct: (_type, column) => sql`${column} collate binary`,
  firstDay,
  deferredChecks: [],
  rowsWritten: sql`select total_changes()`,
  cascadesFireTriggers: true,
  lockClause: sql``,
  parentLockClause: sql``,
  emptyInsert: sql`default values`,
  receiptsDefinition: sql`(
    id text primary key, created_at text not null default current_timestamp, digest text
  ) without rowid`,
};
