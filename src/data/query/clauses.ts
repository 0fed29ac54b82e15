import type { Column } from '../../db/description.ts';
import type { Dialect } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Value } from '../../definition/value.ts';
import type { Hop, Table } from '../schema/table.ts';

const ALWAYS = sql`1 = 1`;
export const NEVER = sql`1 = 0`;

/** A table within a statement. UPDATE and DELETE have no alias, and name their columns bare. */
export interface Source {
  table: Table;
  alias?: string;
}

export function allOf(conditions: (Sql | undefined)[]): Sql {
  const present = conditions.filter((condition) => condition !== undefined);

  return present.length === 0 ? ALWAYS : sql`(${sql.join(present, ' and ')})`;
}

export function anyOf(conditions: Sql[]): Sql {
  return conditions.length === 0 ? NEVER : sql`(${sql.join(conditions, ' or ')})`;
}

export function rootOf(table: Table): Source {
  return { table, alias: 't' };
}

/** An alias longer than that of any enclosing query, so a self-reference shadows nothing. */
export function below(source: Source, table: Table): Source {
  return { table, alias: `${source.alias}r` };
}

export function tableName({ table, alias }: Source): Sql {
  const name = sql.id(...table.description.path);

  return alias ? sql`${name} as ${sql.id(alias)}` : name;
}

export function columnName(source: Source, column: Column): Sql {
  return source.alias ? sql.id(source.alias, column.name) : sql.id(column.name);
}

export function selectList(dialect: Dialect, source: Source, columns: Column[]): Sql {
  return sql.join(columns.map((column) => dialect.select(column, columnName(source, column))));
}

export function joinCondition(near: Source, far: Source, { pairs }: Hop): Sql {
  return allOf(pairs.map((pair) => sql`${columnName(far, pair.far)} = ${columnName(near, pair.near)}`));
}

/** Compares under the columns' own collation, as the database's keys and foreign keys do. */
export function holdsValues(dialect: Dialect, source: Source, columns: Column[], values: Value[]): Sql {
  return allOf(
    columns.map((column, index) => {
      const value = values[index] ?? null;

      return value === null ? NEVER : isAmong(dialect, column, columnName(source, column), [value]);
    }),
  );
}

export function hasKeyAmong(dialect: Dialect, source: Source, keys: Value[][]): Sql {
  const [column, ...others] = source.table.key;
  if (column && others.length === 0)
    return isAmong(
      dialect,
      column,
      columnName(source, column),
      keys.map(([value = null]) => value),
    );

  return anyOf(keys.map((key) => holdsValues(dialect, source, source.table.key, key)));
}

export function isAmong(dialect: Dialect, column: Column, name: Sql, values: Value[]): Sql {
  if (values.length === 0) return NEVER;

  // SQLite holds a UUID as text, in whichever letter case it was written.
  const hasTwoCases = column.kind === 'uuid' && column.isLooselyStored;
  const spellings = hasTwoCases ? values.flatMap((value) => [value, String(value).toUpperCase()]) : values;
  const operands = spellings.map((value) => dialect.operand(column, value));

  return sql`${dialect.comparable(column, name)} in (${sql.join(operands)})`;
}
