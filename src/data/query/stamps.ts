import type { Column } from '../../db/description.ts';
import { type Sql, sql } from '../../db/sql.ts';
import { databaseOf } from '../../definition/catalog.ts';
import type { Watched } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { columnFor, tableFor, type Viewer, viewerFor } from '../viewer.ts';
import { inBatches, parseIds } from './by-key.ts';
import { allOf, columnName, hasKeyAmong, rootOf, tableName } from './clauses.ts';
import { scopeCondition } from './filter.ts';
import { clausesOf, linkOf, relatedTo } from './list.ts';

interface Selection {
  table: Table;
  columns: Column[];
  rest: Sql;
}

/** Before a write the rows are locked, as they would be if they were read. */
function selectionsOf(viewer: Viewer, { rows, lists }: Watched): Selection[] {
  const { dialect } = viewer.driver;
  const byKey = rows.flatMap(({ collection, ids, fields }) => {
    const table = tableFor(viewer, collection, 'read');
    const source = rootOf(table);
    const columns = [...new Set([...table.key, ...fields.map((name) => columnFor(table, name))])];
    const order = sql.join(table.key.map((column) => columnName(source, column)));
    const locks = viewer.locks !== undefined && !table.description.deniesLocks;

    return inBatches(parseIds(table, ids)).map((keys) => {
      const condition = allOf([hasKeyAmong(dialect, source, keys), scopeCondition(viewer, source)]);
      const rest = sql`from ${tableName(source)} where ${condition}`;

      return { table, columns, rest: locks ? sql`${rest} order by ${order} ${dialect.lockClause}` : rest };
    });
  });
  const listed = lists.map(({ collection, parent, query }) => {
    const found = parent ? relatedTo(viewer, parent) : { table: tableFor(viewer, collection, 'read') };
    const { matching, page } = clausesOf(viewer, query, found);

    return { table: found.table, columns: found.table.key, rest: sql`${matching} ${page}` };
  });

  return [...byKey, ...listed];
}

/** Each database stamps its own part. None can for a list behind a link that is not joined. */
export async function stampOf(
  viewer: Viewer,
  { rows, lists }: Watched,
  isAfterWrite: boolean,
): Promise<string | undefined> {
  if (lists.some(({ parent }) => parent && linkOf(viewer, parent).onlyFollowedBecause)) return undefined;

  const home = ({ collection }: { collection: string }): string =>
    databaseOf(viewer.schema.catalog, collection);
  const samples = new Map([...rows, ...lists].map((each) => [home(each), each.collection]));
  const stamps: (string | undefined)[] = [];

  for (const [database, collection] of samples) {
    const isThere = (each: { collection: string }): boolean => home(each) === database;
    const part = { rows: rows.filter(isThere), lists: lists.filter(isThere) };
    stamps.push(await stampIn(viewerFor(viewer, collection), part, isAfterWrite));
  }

  return stamps.includes(undefined) ? undefined : stamps.join('\n');
}

/** The database sums the rows up by itself, which costs far less than sending them. */
async function stampIn(viewer: Viewer, watched: Watched, isAfterWrite: boolean): Promise<string | undefined> {
  const { driver } = viewer;
  const { digest } = driver.dialect;
  if (!digest) return driver.version?.(driver.depth !== undefined, isAfterWrite);

  const digests = selectionsOf(isAfterWrite ? { ...viewer, locks: undefined } : viewer, watched).map(
    ({ table, columns, rest }) => {
      const names = columns.map((_column, at) => sql.raw(`c${at}`));
      const values = columns.map((column, at) => sql`${columnName(rootOf(table), column)} as ${names[at]}`);

      return sql`(select ${digest(names)} from (select ${sql.join(values)} ${rest}) watched)`;
    },
  );

  return String(await driver.scan(sql`select ${sql.join(digests)}`));
}
