import type { CalendarUnit } from '../../definition/calendar.ts';
import type { Value } from '../../definition/value.ts';
import type { ColumnType } from '../description.ts';
import { isNumeric } from '../description.ts';
import type { Dialect } from '../driver.ts';
import type { Sql } from '../sql.ts';
import { sql } from '../sql.ts';
import { onWallClock } from '../zone-offset.ts';
import { Instant } from './instants.ts';

const MAX_SCALE = 30;

/** MySQL's usual collations ignore case and accents. The other databases' do not. */
function exactText(expression: Sql): Sql {
  return sql`(convert(${expression} using utf8mb4) collate utf8mb4_bin)`;
}

/** The session's time zone is left alone, since the company's defaults and triggers depend on it. */
function stored({ kind }: ColumnType, value: Value): Sql {
  const text = typeof value === 'object' ? '' : String(value);

  switch (kind) {
    case 'boolean':
      return sql`${Number(value)}`;
    case 'timestamp':
      return sql`${text.replace('T', ' ')}`;
    case 'instant':
      return text.endsWith('Z')
        ? sql`convert_tz(${new Instant(text)}, '+00:00', @@session.time_zone)`
        : sql`${text}`;
    case 'json':
      return sql`${JSON.stringify(value)}`;
    case 'binary':
      return sql`${Buffer.from(text, 'base64')}`;
    default:
      return sql`${value}`;
  }
}

const FIRST_DAYS: Record<CalendarUnit, (time: Sql) => Sql> = {
  day: (time) => sql`date(${time})`,
  week: (time) => sql`(date(${time}) - interval weekday(${time}) day)`,
  month: (time) => sql`date_format(${time}, '%Y-%m-01')`,
  quarter: (time) => sql`(makedate(year(${time}), 1) + interval quarter(${time}) - 1 quarter)`,
  year: (time) => sql`makedate(year(${time}), 1)`,
};

function firstDay({ kind }: ColumnType, column: Sql, unit: CalendarUnit, zone: string): Sql {
  if (kind !== 'instant' && zone === 'UTC') return FIRST_DAYS[unit](column);

  const second =
    kind === 'instant'
      ? sql`floor(unix_timestamp(${column}))`
      : sql`(to_seconds(${column}) - to_seconds('1970-01-01'))`;

  return FIRST_DAYS[unit](
    sql`(timestamp '1970-01-01 00:00:00' + interval ${onWallClock(second, zone)} second)`,
  );
}

/** `unix_timestamp` reads a TIMESTAMP as it is stored. Anything else goes through the session's clock. */
function inUtc(column: Sql): Sql {
  return sql`(timestamp '1970-01-01 00:00:00' + interval nullif(unix_timestamp(${column}), 0) second)`;
}

/** The default escape, a backslash, depends on the server's SQL mode. */
function withOwnEscape(pattern: string): string {
  return pattern.replace(/\\(.)|!/gs, (_token, character = '!') => `!${character}`);
}

/** The fewest digits that lie nearer to this float of 32 bits than to its neighbours. */
function singleAsShown(column: Sql): Sql {
  const value = sql`(${column} + 0e0)`;
  const halfGap = sql`pow(2, floor(log2(abs(${value}))) - 24)`;
  const cases = [6, 7, 8, 9].map((digits) => {
    const rounded = sql`round(${value}, ${sql.lit(digits - 1)} - floor(log10(abs(${value}))))`;

    return sql`when abs(${rounded} - ${value}) < ${halfGap} then ${rounded}`;
  });

  return sql`(case ${sql.join(cases, ' ')} else ${value} end)`;
}

/** Those that a decimal can hold are added as decimals. */
function sumOfFloats(value: Sql): Sql {
  const fits = sql`abs(${value}) between 1e-12 and 1e24`;

  return sql`(sum(if(${fits}, cast(${value} as decimal(65, ${sql.lit(MAX_SCALE)})), 0)) + sum(if(${fits}, 0e0, ${value} + 0e0)))`;
}

export const mysqlDialect: Dialect = {
  select({ kind, isSpatial, isSingle }, column) {
    // The driver would parse a geometry into an object.
    if (isSpatial) return sql`unhex(hex(${column}))`;
    if (kind === 'binary' || kind === 'text') return column;
    if (kind === 'instant')
      return sql`case when ${column} is not null then coalesce(cast(${inUtc(column)} as char), '0000-00-00 00:00:00') end`;
    // As text, a FLOAT has only six of its digits.
    if (isSingle) return sql`cast(${column} + 0e0 as char)`;

    // Adding zero turns a BIT into a number.
    return kind === 'boolean' || kind === 'integer'
      ? sql`cast(${column} + 0 as char)`
      : sql`cast(${column} as char)`;
  },
  stored,
  comparable({ kind, bitBytes, isSingle }, column) {
    if (bitBytes) return sql`unhex(lpad(hex(${column}), ${sql.lit(bitBytes * 2)}, '0'))`;
    // MySQL compares a list of times as text, so both sides need the same number of decimals.
    if (kind === 'time') return sql`cast(${column} as time(6))`;

    return isSingle ? sql`(${column} + 0e0)` : column;
  },
  operand(type, value) {
    // MySQL takes a bare parameter in this cast for a date, and then matches nothing.
    if (type.kind === 'time') return sql`cast(concat(${value}) as time(6))`;
    if (type.isSingle) return sql`${Math.fround(Number(value))}`;
    if (!isNumeric(type)) return stored(type, value);

    // Bound as text or as a number, it would be compared as a double.
    const [, fraction = ''] = String(value).split('.');

    return sql`cast(${String(value)} as decimal(65, ${sql.lit(Math.min(fraction.length, MAX_SCALE))}))`;
  },
  exactly: (_type, column, texts) => sql`cast(convert(${column} using utf8mb4) as binary) in (${texts})`,
  like(column, pattern, ignoresCase) {
    const escaped = withOwnEscape(pattern);

    return ignoresCase
      ? sql`lower(${exactText(column)}) like lower(${exactText(sql`${escaped}`)}) escape '!'`
      : sql`${exactText(column)} like ${escaped} escape '!'`;
  },
  holdsWord: (column, _word, pattern) =>
    sql`convert(${column} using utf8mb4) collate utf8mb4_unicode_520_ci like ${withOwnEscape(pattern)} escape '!'`,
  match: (column, pattern) => sql`${exactText(column)} regexp ${`(?s)${pattern}`}`,
  length: (column) => sql`char_length(${column})`,
  digest: (columns) =>
    sql`sum(cast(conv(left(md5(concat_ws(',', ${sql.join(columns.map((column) => sql`quote(cast(${column} as binary))`))})), 15), 16, 10) as unsigned))`,
  bytes: (_type, column) => sql`octet_length(${column})`,
  orderNullable: (expression, direction) =>
    sql`${expression} is null ${direction}, ${expression} ${direction}`,
  plus: (type, augend, amount) => sql`coalesce(${augend}, 0) + ${mysqlDialect.operand(type, amount)}`,
  sum: (type, column) =>
    type.kind === 'float' ? sumOfFloats(type.isSingle ? singleAsShown(column) : column) : sql`sum(${column})`,
  distinct: (_type, column) => exactText(column),
  inUtc: (column) => sql`if(${column} is null, null, coalesce(${inUtc(column)}, ${column}))`,
  firstDay,
  deferredChecks: [],
  cascadesFireTriggers: false,
  lockClause: sql`for update`,
  parentLockClause: sql`for update`,
  emptyInsert: sql`() values ()`,
  receiptsDefinition: sql`(
    id varbinary(255) primary key, created_at timestamp not null default current_timestamp, digest text
  ) engine = InnoDB`,
};
