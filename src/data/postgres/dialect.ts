import { sql } from 'kysely';
import type { Value } from '../../definition/value.ts';
import type { Dialect } from '../driver.ts';
import { isNumeric } from '../query/operators.ts';
import type { ColumnType } from '../schema/table.ts';
import { asInt64 } from '../values/decimal.ts';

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

export const postgresDialect: Dialect = {
  select({ kind }, column) {
    if (kind === 'array') return sql`to_json(${column}::text[])`;

    // As text, char(n) loses its padding, as it does on the other databases.
    return kind === 'text' || kind === 'other' ? sql`${column}::text` : column;
  },
  stored: (type, value) => sql`${parameter(type, value)}`,
  comparable: ({ kind }, column) => (kind === 'other' ? sql`${column}::text` : column),
  operand(type, value) {
    if (!isNumeric(type)) return sql`${parameter(type, value)}`;

    // An integer column's index serves a bigint, but not a numeric.
    const integer = asInt64(String(value));

    return integer === undefined ? sql`${value}::numeric` : sql`${String(integer)}::bigint`;
  },
  exactly: () => undefined,
  like: (column, pattern, ignoresCase) =>
    ignoresCase ? sql`${column}::text ilike ${pattern}` : sql`${column}::text like ${pattern}`,
  match: (column, pattern) => sql`${column}::text ~ ${pattern}`,
  length: (column) => sql`char_length(${column}::text)`,
  orderNullable: (expression, direction) => sql`${expression} ${direction}`,
  plus: (type, augend, amount) => sql`${augend} + ${postgresDialect.operand(type, amount)}`,
  sum: (_type, column) => sql`sum(${column})`,
  distinct: (column) => column,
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
  lockClause: sql`for no key update`,
  emptyInsert: sql`default values`,
  receiptsDefinition: sql`(id text primary key, created_at timestamptz not null default now(), digest text)`,
};
