import type { Value } from '../../definition/value.ts';
import { asInt64 } from '../decimal.ts';
import type { ColumnType } from '../description.ts';
import { isNumeric } from '../description.ts';
import type { Dialect } from '../driver.ts';
import type { Sql } from '../sql.ts';
import { sql } from '../sql.ts';
import { wordPattern } from '../word-pattern.ts';

function parameter(type: ColumnType, value: Value): unknown {
  if (value === null) return null;
  if (type.kind === 'json') return JSON.stringify(value);
  if (type.kind === 'binary') return Buffer.from(String(value), 'base64');
  if (!Array.isArray(value)) return value;

  const element = type.element ?? { kind: 'other' };

  return value.map((item) =>
    parameter(Array.isArray(item) && element.kind !== 'json' ? type : element, item),
  );
}

/** `money` is turned into a number by the server, so that no locale's separators are ever read or written. */
function asNumber({ isMoney, element }: ColumnType, column: Sql): Sql {
  if (element?.isMoney) return sql`${column}::numeric[]`;

  return isMoney ? sql`${column}::numeric` : column;
}

function stored(type: ColumnType, value: Value): Sql {
  const given = sql`${parameter(type, value)}`;
  if (type.element?.isMoney) return sql`${given}::numeric[]::money[]`;
  if (type.castTo) return sql`${given}::text[]::${sql.raw(type.castTo)}`;

  return type.isMoney ? sql`${given}::numeric::money` : given;
}

/** Patterns are refused under a nondeterministic collation, which a database's default never is. */
function forPatterns(column: Sql): Sql {
  return sql`(${column}::text collate "default")`;
}

/** A float's text has the digits that are shown. Before PostgreSQL 14, a numeric cannot be infinite. */
function sumOfFloats(column: Sql): Sql {
  const isInfinite = sql`abs(${column}) = 'Infinity'`;

  return sql`(sum((case when ${isInfinite} then 0 else ${column} end)::text::numeric)::float8
    + sum(case when ${isInfinite} then ${column} else 0 end))`;
}

export const postgresDialect: Dialect = {
  select(type, column) {
    const { kind } = type;
    if (kind === 'array') return sql`to_json(${asNumber(type, column)}::text[])`;

    // As text, char(n) loses its padding, as it does on the other databases.
    return kind === 'text' || kind === 'other' ? sql`${column}::text` : asNumber(type, column);
  },
  stored,
  comparable: (type, column) => (type.kind === 'other' ? sql`${column}::text` : asNumber(type, column)),
  operand(type, value) {
    if (!isNumeric(type)) return stored(type, value);

    // An integer column's index serves a bigint, but not a numeric.
    const integer = asInt64(String(value));

    return integer === undefined ? sql`${value}::numeric` : sql`${String(integer)}::bigint`;
  },
  exactly: ({ hasLooseCollation }, column, texts) =>
    hasLooseCollation ? sql`${forPatterns(column)} in (${texts})` : undefined,
  like: (column, pattern, ignoresCase) =>
    ignoresCase ? sql`${forPatterns(column)} ilike ${pattern}` : sql`${forPatterns(column)} like ${pattern}`,
  holdsWord: (column, word) => postgresDialect.match(column, wordPattern(word)),
  match: (column, pattern) => sql`${forPatterns(column)} ~ ${pattern}`,
  length: (column) => sql`char_length(${column}::text)`,
  digest: (columns) => sql`sum(hashtextextended(row(${sql.join(columns)})::text, 0))`,
  bytes: ({ kind }, column) =>
    kind === 'binary' ? sql`octet_length(${column})` : sql`octet_length(${column}::text)`,
  orderNullable: (expression, direction) => sql`${expression} ${direction}`,
  plus: (type, augend, amount) =>
    sql`coalesce(${asNumber(type, augend)}, 0) + ${postgresDialect.operand(type, amount)}`,
  sum: (type, column) => (type.kind === 'float' ? sumOfFloats(column) : sql`sum(${asNumber(type, column)})`),
  distinct: ({ hasLooseCollation }, column) => (hasLooseCollation ? forPatterns(column) : column),
  firstDay({ kind }, column, unit, zone) {
    const instant = kind === 'instant' ? column : sql`(${column} at time zone 'UTC')`;
    const local =
      kind !== 'instant' && zone === 'UTC'
        ? sql`${column}::timestamp`
        : sql`${instant} at time zone ${sql.lit(zone)}`;

    return sql`date_trunc(${sql.lit(unit)}, ${local})`;
  },
  deferredChecks: [
    sql`savepoint countersign_deferred`,
    sql`set constraints all immediate`,
    sql`rollback to savepoint countersign_deferred`,
  ],
  rowsWritten: sql`select sum(pg_stat_get_xact_tuples_inserted(oid) + pg_stat_get_xact_tuples_updated(oid)
    + pg_stat_get_xact_tuples_deleted(oid)) from pg_catalog.pg_class
    where relkind = 'r' and relnamespace <> 'pg_catalog'::regnamespace and current_setting('track_counts')::boolean`,
  cascadesFireTriggers: true,
  lockClause: sql`for no key update`,
  parentLockClause: sql`for update`,
  emptyInsert: sql`default values`,
  receiptsDefinition: sql`(id text primary key, created_at timestamptz not null default now(), digest text)`,
};
