import type { Column } from '../../db/description.ts';
import type { Dialect, Row } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Filter } from '../../definition/filter.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { maskerOf } from '../masks.ts';
import type { FoundRecord, GetOptions, Search } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { decodeRow } from '../values/decode.ts';
import { canonicalId, formatId, parseId } from '../values/ids.ts';
import { columnFor, tableFor, type Viewer } from '../viewer.ts';
import { allOf, columnName, hasKeyAmong, rootOf, type Source, selectList, tableName } from './clauses.ts';
import { ownerCondition, scopeCondition } from './filter.ts';
import { searchCondition } from './search.ts';
import {
  type Allowance,
  allowanceForRecords,
  readWithin,
  type Selected,
  type SelectList,
  selectListOf,
} from './size.ts';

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

export function inBatches<Item>(items: Item[], size = MAX_KEYS): Item[][] {
  const batches: Item[][] = [];
  for (let start = 0; start < items.length; start += size) batches.push(items.slice(start, start + size));

  return batches;
}

/** What to select from `rootOf(table)`, and how to read the rows that come of it. */
export interface Projection {
  list: SelectList;
  read(row: Row): FoundRecord;
}

const wholeRecords = new WeakMap<Table, Projection>();

export function selectedFrom(source: Source, columns: Column[]): Selected[] {
  return columns.map((column) => ({ column, at: (express) => express(column, columnName(source, column)) }));
}

/** The columns must include the key's. */
function projectColumns(dialect: Dialect, table: Table, columns: Column[]): Projection {
  return {
    list: selectListOf(dialect, selectedFrom(rootOf(table), columns)),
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
  /** Shared by the reads that count together. */
  allowance?: Allowance;
}

/** The records, within the user's scope, that meet a condition on `rootOf(table)`. */
export async function selectRecords(
  viewer: Viewer,
  {
    table,
    columns,
    locks,
    locksOutChildren,
    where,
    allowance = allowanceForRecords(),
  }: Selection & { where: Sql },
): Promise<FoundRecord[]> {
  const { dialect } = viewer.driver;
  const source = rootOf(table);
  const { list, read } = columns ? projectColumns(dialect, table, columns) : projectWhole(dialect, table);
  const condition = allOf([where, scopeCondition(viewer, source)]);
  let rest = sql`from ${tableName(source)} where ${condition}`;

  if (locks) {
    const order = sql.join(table.key.map((column) => columnName(source, column)));
    rest = sql`${rest} order by ${order} ${locksOutChildren ? dialect.parentLockClause : dialect.lockClause}`;
  }

  const rows = await readWithin(allowance, list, (values) =>
    readByKey(viewer, table, sql`select ${values} ${rest}`),
  );
  const records = rows.map(read);
  const mayShareIds = table.isKeyDeclared || table.description.hasHeirs;
  if (mayShareIds && new Set(records.map(({ id }) => id)).size < records.length) throw sharedId(table);

  return records;
}

export function sharedId({ name, isKeyDeclared }: Table): CountersignError {
  const reason = isKeyDeclared
    ? 'Its key in countersign.yaml needs more columns.'
    : 'The database does not keep them apart, as with a table that inherits from this one. Give one another id.';

  return new CountersignError('unprocessable', `Several rows of ${quoted(name)} have this id. ${reason}`);
}

/** No index is known to serve a declared key, so such a read may be slow. */
function readByKey({ driver }: Viewer, table: Table, statement: Sql): Promise<Row[]> {
  return table.isKeyDeclared ? driver.scan(statement) : driver.run(statement).then(({ rows }) => rows);
}

export async function findByIds(
  viewer: Viewer,
  selection: Selection & { ids: string[]; within?: Filter },
): Promise<FoundRecord[]> {
  const {
    table,
    columns,
    locks,
    locksOutChildren,
    ids,
    within,
    allowance = allowanceForRecords(),
  } = selection;
  const source = rootOf(table);
  const found = new Map<string, FoundRecord>();

  for (const keys of inBatches(parseIds(table, [...new Set(ids)].sort()))) {
    const where = allOf([
      hasKeyAmong(viewer.driver.dialect, source, keys),
      ownerCondition(viewer, source, within),
    ]);
    const select = (locks = false, allowance?: Allowance) =>
      selectRecords(viewer, { table, columns, locks, locksOutChildren, where, allowance });
    let records = await select(locks, allowance);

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

  const records = await findByIds(viewer, { table, ids, within, columns, locks, locksOutChildren });
  const mask = maskerOf(viewer, table);
  for (const { values } of records) mask(values);

  return records;
}

/** Answers in the caller's own spelling of each id. */
export async function readableIds(
  viewer: Viewer,
  collection: string,
  ids: string[],
  search?: Search,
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
      where ${allOf([hasKey, scopeCondition(viewer, source), searchCondition(viewer, source, search ?? {})])}`;
    const rows =
      search === undefined ? await readByKey(viewer, table, statement) : await driver.scan(statement);

    for (const row of rows) found.add(toRecord(table, decodeRow(table.key, row)).id);
  }

  return new Set(ids.filter((id) => found.has(canonicalId(table.key, id))));
}
