import type { Column } from '../../db/description.ts';
import { DatabaseFailure, type Driver } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Values } from '../../definition/value.ts';
import { keyOf } from '../query/by-key.ts';
import { hasKeyAmong, tableName } from '../query/clauses.ts';
import type { Table } from '../schema/table.ts';
import { decode } from '../values/decode.ts';

/** Whether each part of the key is given, or can be drawn before the row is inserted. */
export function mayBeRouted({ key, description }: Table, values: Values): boolean {
  return (
    Boolean(description.routesInserts) &&
    key.every((each) => each.generator || Object.hasOwn(values, each.name))
  );
}

/**
 * A rule or a trigger of PostgreSQL that puts the row into a child table leaves the insert with nothing to return.
 * So the key is drawn first, and the row is then looked for. A rule may draw from the key's sequence again.
 */
export async function insertRouted(
  driver: Driver,
  table: Table,
  given: Values,
  insert: (values: Values) => Sql,
): Promise<Values | undefined> {
  const { dialect } = driver;
  const drawn = table.key.filter(({ name }) => !Object.hasOwn(given, name));

  async function keyFrom(expressionOf: (column: Column) => Sql): Promise<Values> {
    const list = drawn.map((column) => dialect.select(column, sql`(${expressionOf(column)})`));
    const [row = []] = list.length > 0 ? await driver.scan(sql`select ${sql.join(list)}`) : [];
    const entries = table.key.map((column) => [
      column.name,
      drawn.includes(column) ? decode(column, row[drawn.indexOf(column)]) : given[column.name],
    ]);

    return Object.fromEntries(entries);
  }

  async function exists(key: Values): Promise<boolean> {
    const hasKey = hasKeyAmong(dialect, { table }, [keyOf(table, key)]);

    return (await driver.run(sql`select 1 from ${tableName({ table })} where ${hasKey}`)).rows.length > 0;
  }

  const key = await keyFrom(({ generator }) => sql.raw(generator?.next ?? 'null'));
  // A parent's key does not bind its children.
  if (await exists(key)) throw new DatabaseFailure('unique');

  await driver.run(insert({ ...given, ...key }));
  if (await exists(key)) return key;
  if (drawn.length === 0 || !drawn.every(({ generator }) => generator?.last)) return undefined;

  const redrawn = await keyFrom(({ generator }) => sql.raw(generator?.last ?? 'null'));

  return (await exists(redrawn)) ? redrawn : undefined;
}
