import type { Column } from '../../db/description.ts';
import type { Dialect, Driver } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Value, Values } from '../../definition/value.ts';
import { inBatches, sharedId } from '../query/by-key.ts';
import { hasKeyAmong, selectList, tableName } from '../query/clauses.ts';
import type { Table } from '../schema/table.ts';
import { decode, decodeRow } from '../values/decode.ts';
import { isAmbiguous, jsonInPlaceOf } from '../values/json.ts';
import { columnFor, type Viewer } from '../viewer.ts';
import { insertRouted, mayBeRouted } from './routed-insert.ts';

interface Assignments {
  values: Values;
  increments: Values;
  /** The text of those JSON values that depend on what they replace. */
  documents?: Map<string, string | null>;
}

function storedValue(dialect: Dialect, table: Table, name: string, value: Value): Sql {
  return value === null ? sql`null` : dialect.stored(columnFor(table, name), value);
}

export function assignmentsOf(
  dialect: Dialect,
  table: Table,
  { values, increments, documents }: Assignments,
): Sql {
  return sql.join([
    ...Object.entries(values).map(
      ([name, value]) =>
        sql`${sql.id(name)} = ${documents?.get(name) ?? storedValue(dialect, table, name, value)}`,
    ),
    ...Object.entries(increments).map(
      ([name, amount]) =>
        sql`${sql.id(name)} = ${dialect.plus(columnFor(table, name), sql.id(name), amount)}`,
    ),
  ]);
}

/** Only where it is needed, since it also overrules the clauses of the statements in the table's triggers. */
function conflictClause({ description }: Table): Sql {
  return description.replacesOnConflict ? sql`or abort` : sql``;
}

function insertion(dialect: Dialect, table: Table, values: Values): Sql {
  const names = Object.keys(values).map((name) => sql.id(name));
  const stored = Object.entries(values).map(([name, value]) => storedValue(dialect, table, name, value));
  const hasDrawnIdentity = [...table.columns.values()].some(
    ({ name, isGenerated }) => isGenerated && Object.hasOwn(values, name),
  );
  const overriding = hasDrawnIdentity ? sql`overriding system value` : sql``;
  const content =
    names.length === 0
      ? dialect.emptyInsert
      : sql`(${sql.join(names)}) ${overriding} values (${sql.join(stored)})`;

  return sql`insert ${conflictClause(table)} into ${tableName({ table })} ${content}`;
}

export function ambiguousDocuments(table: Table, values: Values): Column[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const column = columnFor(table, name);

    return column.kind === 'json' && isAmbiguous(value) ? [column] : [];
  });
}

async function documentsFor(
  driver: Driver,
  table: Table,
  hasKey: Sql,
  values: Values,
): Promise<Map<string, string | null>> {
  const columns = ambiguousDocuments(table, values);
  if (columns.length === 0) return new Map();

  const { rows } = await driver.run(
    sql`select ${selectList(driver.dialect, { table }, columns)} from ${tableName({ table })} where ${hasKey}`,
  );

  return new Map(
    columns.map(({ name }, index) => [
      name,
      jsonInPlaceOf(String(rows[0]?.[index] ?? ''), values[name] ?? null),
    ]),
  );
}

/** Returns how many rows matched. */
export async function updateRow(
  viewer: Viewer,
  table: Table,
  key: Value[],
  assignments: Assignments,
): Promise<number> {
  const { driver } = viewer;
  const documents = await documentsFor(
    driver,
    table,
    hasKeyAmong(driver.dialect, { table }, [key]),
    assignments.values,
  );

  return updateRows(viewer, table, [key], { ...assignments, documents });
}

/** The same assignments to many rows. Returns how many matched. */
export async function updateRows(
  { driver }: Viewer,
  table: Table,
  keys: Value[][],
  assignments: Assignments,
): Promise<number> {
  const { dialect } = driver;
  const { changed } = await driver.run(
    sql`update ${conflictClause(table)} ${tableName({ table })} set ${assignmentsOf(dialect, table, assignments)}
        where ${hasKeyAmong(dialect, { table }, keys)}`,
  );
  refuseSharedId(table, changed, keys.length);

  return changed;
}

/** The other row may lie outside the writer's scope, or have come later. Under a rule, the count may be another table's. */
function refuseSharedId(table: Table, changed: number, expected: number): void {
  const { hasHeirs, triggers } = table.description;
  if (changed > expected && (hasHeirs || triggers.length === 0)) throw sharedId(table);
}

export async function deleteRows({ driver }: Viewer, table: Table, keys: Value[][]): Promise<void> {
  for (const batch of inBatches(keys)) {
    const { changed } = await driver.run(
      sql`delete from ${tableName({ table })} where ${hasKeyAmong(driver.dialect, { table }, batch)}`,
    );
    refuseSharedId(table, changed, batch.length);
  }
}

/** Returns the fields of the new row's key, or nothing if the database inserted no row. */
export async function insertRow(
  { driver }: Viewer,
  table: Table,
  values: Values,
): Promise<Values | undefined> {
  const { dialect } = driver;
  if (mayBeRouted(table, values))
    return insertRouted(driver, table, values, (all) => insertion(dialect, table, all));

  const insert = insertion(dialect, table, values);

  // MySQL has no RETURNING: there, a key is either given or auto-incremented.
  if (table.key.every((column) => column.isAutoIncrement || Object.hasOwn(values, column.name))) {
    const { changed, insertedId = null } = await driver.run(insert);
    if (changed === 0) return undefined;

    // A zero asks for a generated id, as no value does.
    return Object.fromEntries(
      table.key.map((column) => {
        const given = values[column.name] ?? null;

        return [column.name, column.isAutoIncrement && !given ? decode(column, insertedId) : given];
      }),
    );
  }

  const { rows } = await driver.run(sql`${insert} returning ${selectList(dialect, { table }, table.key)}`);

  return rows[0] && decodeRow(table.key, rows[0]);
}
