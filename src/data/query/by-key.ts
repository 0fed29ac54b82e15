import type { Column } from '../../db/description.ts';
import type { Dialect, Row } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Filter } from '../../definition/filter.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { FoundRecord, GetOptions } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { decodeRow } from '../values/decode.ts';
import { canonicalId, formatId, parseId } from '../values/ids.ts';
import { columnFor, tableFor, type Viewer } from '../viewer.ts';
import { allOf, columnName, hasKeyAmong, rootOf, selectList, tableName } from './clauses.ts';
import { ownerCondition, scopeCondition } from './filter.ts';
import { searchCondition } from './search.ts';

/** SQLite nests at most 1000 conditions, and each composite key is one. */
export const MAX_KEYS = 500;

export function keyOf(table: Table, values: Values): Value[] {
  return table.key.map((column) => values[column.name] ?? null);
}

export function toRecord(table: Table, values: Values): FoundRecord {
  return { id: formatId(table.key, keyOf(table, values)), values };
}

export function parseIds(table: Table, ids: string[]): Value[][] {
  return ids.map((id) => parseId(table.key, id)).filter((key) => key !== undefined);
}

export function inBatches<Item>(items: Item[]): Item[][] {
  const batches: Item[][] = [];
  for (let start = 0; start < items.length; start += MAX_KEYS)
    batches.push(items.slice(start, start + MAX_KEYS));

  return batches;
}

/** What to select from `rootOf(table)`, and how to read the rows that come of it. */
export interface Projection {
  list: Sql;
  read(row: Row): FoundRecord;
}

const wholeRecords = new WeakMap<Table, Projection>();

/** The columns must include the key's. */
function projectColumns(dialect: Dialect, table: Table, columns: Column[]): Projection {
  return {
    list: sql.keep(selectList(dialect, rootOf(table), columns)),
    read: (row) => toRecord(table, decodeRow(columns, row)),
  };
}

export function projectWhole(dialect: Dialect, table: Table): Projection {
  const projection = wholeRecords.get(table) ?? projectColumns(dialect, table, [...table.columns.values()]);
  wholeRecords.set(table, projection);

  return projection;
}

interface Selection {
  table: Table;
  /** Default: all of them. */
  columns?: Column[];
  locks?: boolean;
  locksOutChildren?: boolean;
}

/** The records, within the user's scope, that meet a condition on `rootOf(table)`. */
export async function selectRecords(
  viewer: Viewer,
  { table, columns, locks, locksOutChildren, where }: Selection & { where: Sql },
): Promise<FoundRecord[]> {
  const { dialect } = viewer.driver;
  const source = rootOf(table);
  const { list, read } = columns ? projectColumns(dialect, table, columns) : projectWhole(dialect, table);
  const condition = allOf([where, scopeCondition(viewer, source)]);
  let statement = sql`select ${list} from ${tableName(source)} where ${condition}`;

  if (locks) {
    const order = sql.join(table.key.map((column) => columnName(source, column)));
    statement = sql`${statement} order by ${order} ${locksOutChildren ? dialect.parentLockClause : dialect.lockClause}`;
  }

  const records = (await readByKey(viewer, table, statement)).map(read);
  if (table.isKeyDeclared && new Set(records.map(({ id }) => id)).size < records.length) {
    const problem = `Several rows of ${quoted(table.name)} have this id.`;
    throw new CountersignError('unprocessable', `${problem} Its key in countersign.yaml needs more columns.`);
  }

  return records;
}

/** No index is known to serve a declared key, so such a read may be slow. */
function readByKey({ driver }: Viewer, table: Table, statement: Sql): Promise<Row[]> {
  return table.isKeyDeclared ? driver.scan(statement) : driver.run(statement).then(({ rows }) => rows);
}

export async function findByIds(
  viewer: Viewer,
  { table, columns, locks, locksOutChildren, ids, within }: Selection & { ids: string[]; within?: Filter },
): Promise<FoundRecord[]> {
  const source = rootOf(table);
  const found = new Map<string, FoundRecord>();

  for (const keys of inBatches(parseIds(table, [...new Set(ids)].sort()))) {
    const where = allOf([
      hasKeyAmong(viewer.driver.dialect, source, keys),
      ownerCondition(viewer, source, within),
    ]);
    const select = (locks = false) =>
      selectRecords(viewer, { table, columns, locks, locksOutChildren, where });
    let records = await select(locks);

    // A locking read leaves out the rows that a row policy lets us read and not write, and those are not missing.
    if (locks && records.length < keys.length) {
      const visible = await select();
      if (visible.length > records.length) records = [...visible, ...(await select(true))];
    }

    for (const record of records) found.set(record.id, record);
  }

  return [...found.values()];
}

export async function getRecords(
  viewer: Viewer,
  collection: string,
  ids: string[],
  { within, fields, locksOutChildren }: GetOptions = {},
): Promise<FoundRecord[]> {
  const table = tableFor(viewer, collection, 'read');
  const columns = fields && [...new Set([...table.key, ...fields.map((name) => columnFor(table, name))])];
  const locks = viewer.locks !== undefined && !table.description.deniesLocks;

  return findByIds(viewer, { table, ids, within, columns, locks, locksOutChildren });
}

/** Answers in the caller's own spelling of each id. */
export async function readableIds(
  viewer: Viewer,
  collection: string,
  ids: string[],
  search?: string,
): Promise<Set<string>> {
  const { driver, schema, grants } = viewer;
  const table = schema.tables.get(collection);
  if (!table || !grants.can(collection, 'read')) return new Set();

  const source = rootOf(table);
  const keys = parseIds(table, [...new Set(ids)]);
  const found = new Set<string>();

  for (const batch of inBatches(keys)) {
    const hasKey = hasKeyAmong(driver.dialect, source, batch);
    const statement = sql`select ${selectList(driver.dialect, source, table.key)} from ${tableName(source)}
      where ${allOf([hasKey, scopeCondition(viewer, source), searchCondition(viewer, source, { search })])}`;
    const rows =
      search === undefined ? await readByKey(viewer, table, statement) : await driver.scan(statement);

    for (const row of rows) found.add(toRecord(table, decodeRow(table.key, row)).id);
  }

  return new Set(ids.filter((id) => found.has(canonicalId(table.key, id))));
}
