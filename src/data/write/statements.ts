import { sql } from 'kysely';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Dialect, Session, Sql } from '../driver.ts';
import { keyOf, selectRecords } from '../query/by-key.ts';
import { hasKeyAmong, rootOf, selectList, tableName } from '../query/clauses.ts';
import type { FoundRecord } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { decodeRow } from '../values/decode.ts';
import { columnFor, type Viewer } from '../viewer.ts';

/** One user's write to one table, inside its transaction. */
export interface Writing {
  viewer: Viewer;
  transaction: Session;
  table: Table;
}

function storedValue(dialect: Dialect, table: Table, name: string, value: Value): Sql {
  return value === null ? sql`null` : dialect.stored(columnFor(table, name), value);
}

export function assignmentsOf(dialect: Dialect, table: Table, values: Values): Sql {
  return sql.join(
    Object.entries(values).map(
      ([name, value]) => sql`${sql.id(name)} = ${storedValue(dialect, table, name, value)}`,
    ),
  );
}

/** Returns how many rows matched. */
export async function updateRows(writing: Writing, keys: Value[][], values: Values): Promise<number> {
  const { viewer, transaction, table } = writing;
  const { dialect } = viewer.driver;
  const assignments = assignmentsOf(dialect, table, values);

  const { changed } = await transaction.run(
    sql`update ${tableName({ table })} set ${assignments} where ${hasKeyAmong(dialect, { table }, keys)}`,
  );

  return changed;
}

export async function deleteRows({ viewer, transaction, table }: Writing, keys: Value[][]): Promise<number> {
  const where = hasKeyAmong(viewer.driver.dialect, { table }, keys);
  const { changed } = await transaction.run(sql`delete from ${tableName({ table })} where ${where}`);

  return changed;
}

/** Returns the new row's key. */
export async function insertRow({ viewer, transaction, table }: Writing, values: Values): Promise<Value[]> {
  const { dialect } = viewer.driver;
  const names = Object.keys(values).map((name) => sql.id(name));
  const stored = Object.entries(values).map(([name, value]) => storedValue(dialect, table, name, value));
  const content =
    names.length === 0 ? dialect.emptyInsert : sql`(${sql.join(names)}) values (${sql.join(stored)})`;
  const insert = sql`insert into ${tableName({ table })} ${content}`;

  // MySQL has no RETURNING: there, a key is either given or auto-incremented.
  if (table.key.every((column) => column.isAutoIncrement || Object.hasOwn(values, column.name))) {
    const { insertedId = null } = await transaction.run(insert);

    // A zero asks for a generated id, as no value does.
    return keyOf(table, values).map((part, index) =>
      table.key[index]?.isAutoIncrement && !part ? insertedId : part,
    );
  }

  const { rows } = await transaction.run(
    sql`${insert} returning ${selectList(dialect, { table }, table.key)}`,
  );

  return keyOf(table, decodeRow(table.key, rows[0] ?? []));
}

/** Reads written rows back as the writer. If one is no longer theirs to see, the write is undone. */
export async function readBackInScope(writing: Writing, keys: Value[][]): Promise<FoundRecord> {
  const { viewer, transaction, table } = writing;
  const where = hasKeyAmong(viewer.driver.dialect, rootOf(table), keys);
  const records = await selectRecords(viewer, transaction, { table, where });
  if (records[0] && records.length === keys.length) return records[0];

  if (!viewer.grants.scope(table.name)) {
    const problem = `The database would not keep this record of ${quoted(table.name)} under the id that it was given.`;
    throw new CountersignError('constraint_violation', problem);
  }

  const message = `These values would put the record outside your role's scope on ${quoted(table.name)}.`;
  throw new CountersignError('forbidden', message);
}
