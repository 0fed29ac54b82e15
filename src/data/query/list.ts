import type { Column } from '../../db/description.ts';
import type { Row } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import { countInDigits } from '../../definition/counts.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { listChoices, quoted } from '../choices.ts';
import { assertUnmasked } from '../masks.ts';
import type { FoundRecord, ListQuery, Page } from '../records.ts';
import { isToOne, type Link, type Table } from '../schema/table.ts';
import { parseId } from '../values/ids.ts';
import { followPath, linkFor, recordNotFound, tableFor, type Viewer } from '../viewer.ts';
import { findByIds, inBatches, parseIds, toRecord } from './by-key.ts';
import {
  allOf,
  below,
  columnName,
  hasKeyAmong,
  joinCondition,
  rootOf,
  type Source,
  tableName,
} from './clauses.ts';
import { callerCondition, ownerCondition, scopeCondition } from './filter.ts';
import { nearColumnsOf, rowsBehind, withFollowedFields } from './follow.ts';
import { isSortable } from './operators.ts';
import { project, valueAt } from './projection.ts';
import { searchCondition } from './search.ts';
import { allowanceForPage, readWithin } from './size.ts';

/** One more than a step or an action may take, so that they can tell when there are too many. */
const MAX_PAGE_SIZE = 1001;
const MAX_LOCKING_ROUNDS = 100;
const FIRST_PAGE = { size: 15, number: 1 };

interface Parent {
  collection: string;
  id: string;
  relation: string;
}

interface Rows {
  table: Table;
  where?: Sql;
  isByKey?: boolean;
}

export function listRecords(viewer: Viewer, collection: string, query: ListQuery): Promise<Page> {
  return pageOf(viewer, query, { table: tableFor(viewer, collection, 'read') });
}

export async function listRelated(viewer: Viewer, parent: Parent, query: ListQuery): Promise<Page> {
  const { viewer: there, table, where, link } = await reachRelated(viewer, parent);
  const isByKey = isToOne(link) && !query.filters && !query.search;
  const page = await pageOf(there, query, { table, where, isByKey });

  // A related record proves that its parent exists and is in scope. Only an empty page leaves that open.
  if (page.records.length === 0) await readParent(viewer, parent);

  return page;
}

export async function linkedIds(
  viewer: Viewer,
  collection: string,
  ids: string[],
  relation: string,
): Promise<Map<string, string>> {
  const table = tableFor(viewer, collection, 'read');
  const target = linkFor(viewer, table, relation).target.table;
  const fields = target.key.map(({ name }) => `${relation}:${name}`);
  const links = new Map<string, string>();

  for (const keys of inBatches(parseIds(table, ids))) {
    const where = hasKeyAmong(viewer.driver.dialect, rootOf(table), keys);
    const { records } = await pageOf(
      viewer,
      { fields, pagination: { size: keys.length, number: 1 } },
      { table, where, isByKey: true },
    );

    for (const { id, values } of records)
      if (values[relation]) links.set(id, toRecord(target, values[relation] as Values).id);
  }

  return links;
}

type Related = { table: Table; where: Sql; link: Link };

export function linkOf(viewer: Viewer, { collection, relation }: Parent): Link {
  return linkFor(viewer, tableFor(viewer, collection, 'read'), relation);
}

/** For a link that can be joined. */
export function relatedTo(viewer: Viewer, parent: Parent, link = linkOf(viewer, parent)): Related {
  const parentTable = tableFor(viewer, parent.collection, 'read');
  const key = parseId(parentTable.key, parent.id);
  if (!key) throw recordNotFound(parentTable, parent.id);

  return { table: link.target.table, where: belongsTo(viewer, { table: parentTable, key }, link), link };
}

/** For any link, with the view of the database that holds its target. */
export async function reachRelated(viewer: Viewer, parent: Parent): Promise<Related & { viewer: Viewer }> {
  const link = linkOf(viewer, parent);
  if (!link.onlyFollowedBecause) return { viewer, ...relatedTo(viewer, parent, link) };

  const { values } = await readParent(viewer, parent, nearColumnsOf(link));

  return { table: link.target.table, link, ...rowsBehind(viewer, link, values) };
}

/** Throws if it does not exist, or is out of scope. */
export async function readParent(
  viewer: Viewer,
  { collection, id }: Parent,
  columns: Column[] = [],
): Promise<FoundRecord> {
  const table = tableFor(viewer, collection, 'read');
  const [found] = await findByIds(viewer, {
    table,
    ids: [id],
    columns: [...new Set([...table.key, ...columns])],
  });
  if (!found) throw recordNotFound(table, id);

  return found;
}

/**
 * Rows are locked by key, and then the page is read again. A locking clause on the list itself would lock every row
 * that MySQL scans, and would shorten a page on PostgreSQL.
 */
async function pageOf(viewer: Viewer, query: ListQuery, rows: Rows): Promise<Page> {
  const { table } = rows;
  if (viewer.locks !== 'records-and-lists' || table.description.deniesLocks)
    return readPage(viewer, query, rows);

  const locked = new Set<string>();

  for (let round = 0; round < MAX_LOCKING_ROUNDS; round += 1) {
    const page = await readPage(viewer, query, rows);
    const ids = page.records.map(({ id }) => id).filter((id) => !locked.has(id));
    if (ids.length === 0) return page;

    await findByIds(viewer, { table, ids, columns: table.key, locks: true });
    for (const id of ids) locked.add(id);
  }

  throw new CountersignError('timeout', 'Other changes kept altering this list, so it could not be locked.');
}

/** A condition on the link's target. It joins from the parent's row, so no linking value leaves the database. */
export function belongsTo(viewer: Viewer, parent: { table: Table; key: Value[] }, link: Link): Sql {
  const target = rootOf(link.target.table);
  const start = below(target, parent.table);
  const tables = [start];
  const conditions: (Sql | undefined)[] = [
    hasKeyAmong(viewer.driver.dialect, start, [parent.key]),
    scopeCondition(viewer, start),
  ];

  let last = start;
  if (link.through) {
    last = below(start, link.through.table);
    tables.push(last);
    conditions.push(joinCondition(start, last, link.through), scopeCondition(viewer, last));
  }

  const far = sql.join(link.target.pairs.map((pair) => columnName(target, pair.far)));
  const near = sql.join(link.target.pairs.map((pair) => columnName(last, pair.near)));

  return sql`(${far}) in (select ${near} from ${sql.join(tables.map(tableName))} where ${allOf(conditions)})`;
}

/** What follows the values that a list selects from `rootOf(table)`. */
export function clausesOf(
  viewer: Viewer,
  query: ListQuery,
  { table, where }: Rows,
): { matching: Sql; page: Sql } {
  const source = rootOf(table);
  const condition = allOf([
    where,
    scopeCondition(viewer, source),
    ownerCondition(viewer, source, query.within),
    callerCondition({ ...viewer, timeZone: query.timeZone }, source, query.filters),
    searchCondition(viewer, source, query),
  ]);

  return {
    matching: sql`from ${tableName(source)} where ${condition}`,
    page: sql`order by ${orderOf(viewer, source, query.sort)} ${pageClause(query)}`,
  };
}

async function readPage(viewer: Viewer, query: ListQuery, { table, where, isByKey }: Rows): Promise<Page> {
  const { driver } = viewer;
  const source = rootOf(table);
  const { matching, page } = clausesOf(viewer, query, { table, where });
  const read = async (statement: Sql): Promise<Row[]> =>
    isByKey ? (await driver.run(statement)).rows : driver.scan(statement);

  const records = await withFollowedFields(viewer, table, query.fields, async (fields) => {
    const projection = project(viewer, source, fields);
    const rows = await readWithin(allowanceForPage(), projection.list, (values) =>
      read(sql`select ${values} ${matching} ${page}`),
    );

    return rows.map(projection.read);
  });
  if (!query.enableCount) return { records };

  const [counted] = await read(sql`select count(*) ${matching}`);

  return { records, totalCount: Number(counted?.[0]) };
}

/** The key breaks every tie, so pages neither overlap nor skip. It follows the sort's direction, as an index does. */
function orderOf(viewer: Viewer, source: Source, sort: ListQuery['sort']): Sql {
  const isAscending = sort?.ascending ?? true;
  const direction = isAscending ? sql`asc` : sql`desc`;
  const byKey = source.table.key.map((column) => sql`${columnName(source, column)} ${direction}`);
  if (!sort) return sql.join(byKey);

  const { dialect } = viewer.driver;
  const path = followPath(viewer, source.table, sort.field);
  assertUnmasked(viewer, path.link?.target.table ?? source.table, path.column, 'sorted on');
  if (!isSortable(path.column)) throw notSortable(path.link?.target.table ?? source.table, sort.field);

  // A decimal is in order as it is stored, which an index can serve.
  const value = valueAt(viewer, source, path, (column, name) =>
    column.kind === 'decimal' ? name : dialect.comparable(column, name),
  );
  const mayBeNull = path.link !== undefined || path.column.isNullable;
  const first = mayBeNull ? dialect.orderNullable(value, direction, isAscending) : sql`${value} ${direction}`;

  return sql.join([first, ...byKey]);
}

function notSortable(table: Table, field: string): CountersignError {
  const sortable = [...table.columns.values()].filter(isSortable).map((column) => column.name);

  return new CountersignError(
    'invalid_input',
    `The field ${quoted(field)} cannot be sorted on. These can: ${listChoices(sortable, field)}.`,
  );
}

function pageClause({ pagination: { size, number } = FIRST_PAGE }: ListQuery): Sql {
  const offset = (number - 1) * size;

  if (!Number.isInteger(size) || size < 1 || size > MAX_PAGE_SIZE) {
    throw new CountersignError('invalid_input', `A page holds 1 to ${countInDigits(MAX_PAGE_SIZE)} records.`);
  }
  if (!Number.isInteger(number) || number < 1 || !Number.isSafeInteger(offset)) {
    throw new CountersignError('invalid_input', 'Pages are numbered with whole numbers, from 1.');
  }

  return sql`limit ${sql.lit(size)} offset ${sql.lit(offset)}`;
}
