import { sql } from 'kysely';
import type { Filter } from '../../definition/filter.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Dialect, Session, Sql } from '../driver.ts';
import type { FoundRecord } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { decodeRow } from '../values/decode.ts';
import { canonicalId, formatId, parseId } from '../values/ids.ts';
import { tableFor, type Viewer } from '../viewer.ts';
import { allOf, hasKeyAmong, rootOf, type Source, selectList, tableName } from './clauses.ts';
import { ownerCondition, scopeCondition } from './filter.ts';
import { readRootOf } from './supposed.ts';

/** SQLite nests at most 1000 conditions, and each composite key is one. */
export const MAX_KEYS = 500;

const selections = new WeakMap<Table, Sql>();

export function keyOf(table: Table, values: Values): Value[] {
  return table.key.map((column) => values[column.name] ?? null);
}

export function toRecord(table: Table, values: Values): FoundRecord {
  return { id: formatId(table.key, keyOf(table, values)), values };
}

export function parseIds(table: Table, ids: string[]): Value[][] {
  return ids.map((id) => parseId(table.key, id)).filter((key) => key !== undefined);
}

function selection(dialect: Dialect, source: Source): Sql {
  const { table, rewrite } = source;
  const build = (): Sql =>
    sql`select ${selectList(dialect, source, [...table.columns.values()])} from ${tableName(source)}`;
  if (rewrite) return build();

  const cached = selections.get(table) ?? build();
  selections.set(table, cached);

  return cached;
}

/** The whole records, within the user's scope, that meet a condition on `rootOf(table)`. */
export async function selectRecords(
  viewer: Viewer,
  session: Session,
  request: { table: Table; where: Sql; locks?: boolean },
): Promise<FoundRecord[]> {
  const { dialect } = viewer.driver;
  const { table, locks } = request;
  const source = readRootOf(viewer, table);
  const where = allOf([request.where, scopeCondition(viewer, source)]);
  const statement = sql`${selection(dialect, source)} where ${where}`;

  const { rows } = await session.run(locks ? sql`${statement} ${dialect.lockClause}` : statement);
  const columns = [...table.columns.values()];

  return rows.map((row) => toRecord(table, decodeRow(columns, row)));
}

export async function findByIds(
  viewer: Viewer,
  session: Session,
  request: { table: Table; ids: string[]; within?: Filter; locks?: boolean },
): Promise<FoundRecord[]> {
  const { table, ids, within, locks } = request;
  const keys = parseIds(table, ids);
  if (keys.length === 0) return [];

  const source = rootOf(table);
  const where = allOf([
    hasKeyAmong(viewer.driver.dialect, source, keys),
    ownerCondition(viewer, source, within),
  ]);

  return selectRecords(viewer, session, { table, where, locks });
}

export async function getRecord(
  viewer: Viewer,
  collection: string,
  id: string,
  within?: Filter,
): Promise<FoundRecord | undefined> {
  const table = tableFor(viewer, collection, 'read');
  const [record] = await findByIds(viewer, viewer.driver, { table, ids: [id], within });

  return record;
}

/** Answers in the caller's own spelling of each id. */
export async function readableIds(viewer: Viewer, collection: string, ids: string[]): Promise<Set<string>> {
  const { driver, schema, grants } = viewer;
  const table = schema.tables.get(collection);
  if (!table || !grants.can(collection, 'read')) return new Set();

  const source = rootOf(table);
  const keys = parseIds(table, [...new Set(ids)]);
  const found = new Set<string>();

  for (let start = 0; start < keys.length; start += MAX_KEYS) {
    const hasKey = hasKeyAmong(driver.dialect, source, keys.slice(start, start + MAX_KEYS));
    const { rows } = await driver.run(
      sql`select ${selectList(driver.dialect, source, table.key)} from ${tableName(source)}
          where ${allOf([hasKey, scopeCondition(viewer, source)])}`,
    );

    for (const row of rows) found.add(toRecord(table, decodeRow(table.key, row)).id);
  }

  return new Set(ids.filter((id) => found.has(canonicalId(table.key, id))));
}
