import type { Column } from '../../db/description.ts';
import { type Sql, sql } from '../../db/sql.ts';
import { databaseOf } from '../../definition/catalog.ts';
import type { Watched } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { columnFor, tableFor, type Viewer, viewerFor } from '../viewer.ts';
import { parseIds } from './by-key.ts';
import { allOf, columnName, hasKeyAmong, rootOf, tableName } from './clauses.ts';
import { scopeCondition } from './filter.ts';
import { clausesOf, linkOf, relatedTo } from './list.ts';

interface Selection {
  table: Table;
  columns: Column[];
  rest: Sql;
}

/** Before a write the rows are locked, as they would be if they were read. */
function selectionOf(viewer: Viewer, watched: Watched): Selection {
  if ('query' in watched) {
    const { collection, parent, query } = watched;
    const found = parent ? relatedTo(viewer, parent) : { table: tableFor(viewer, collection, 'read') };
    const { matching, page } = clausesOf(viewer, query, found);

    return { table: found.table, columns: found.table.key, rest: sql`${matching} ${page}` };
  }

  const { dialect } = viewer.driver;
  const table = tableFor(viewer, watched.collection, 'read');
  const source = rootOf(table);
  const columns = [...new Set([...table.key, ...watched.fields.map((name) => columnFor(table, name))])];
  const keys = parseIds(table, watched.ids);
  const condition = allOf([hasKeyAmong(dialect, source, keys), scopeCondition(viewer, source)]);
  const rest = sql`from ${tableName(source)} where ${condition}`;
  const order = sql.join(table.key.map((column) => columnName(source, column)));
  const locks = viewer.locks !== undefined && !table.description.deniesLocks;

  return { table, columns, rest: locks ? sql`${rest} order by ${order} ${dialect.lockClause}` : rest };
}

/** Each database stamps its own part. None can for a list behind a link that is not joined. */
export async function stampsOf(
  viewer: Viewer,
  all: Watched[],
  isAfterWrite: boolean,
): Promise<string[] | undefined> {
  if (all.some((each) => 'query' in each && each.parent && linkOf(viewer, each.parent).onlyFollowedBecause))
    return undefined;

  const home = ({ collection }: Watched): string => databaseOf(viewer.schema.catalog, collection);
  const stamps = new Map<Watched, string | undefined>();

  for (const [database, { collection }] of new Map(all.map((each) => [home(each), each]))) {
    const part = all.filter((each) => home(each) === database);
    const stampOf = await stampIn(viewerFor(viewer, collection), part, isAfterWrite);
    for (const each of part) stamps.set(each, stampOf(each));
  }

  const found = all.flatMap((each) => stamps.get(each) ?? []);

  return found.length === all.length ? found : undefined;
}

/** The database sums the rows up by itself, which costs far less than sending them. */
async function stampIn(
  viewer: Viewer,
  all: Watched[],
  isAfterWrite: boolean,
): Promise<(watched: Watched) => string | undefined> {
  const { driver } = viewer;
  const { digest } = driver.dialect;
  if (!digest) {
    const version = await driver.version?.(driver.depth !== undefined, isAfterWrite);

    return () => version;
  }

  const asked = all.filter(({ known }) => known === undefined);
  const digests = asked.map((watched) => {
    const { table, columns, rest } = selectionOf(
      isAfterWrite ? { ...viewer, locks: undefined } : viewer,
      watched,
    );
    const names = columns.map((_column, at) => sql.raw(`c${at}`));
    const values = columns.map((column, at) => sql`${columnName(rootOf(table), column)} as ${names[at]}`);

    return sql`(select ${digest(names)} from (select ${sql.join(values)} ${rest}) watched)`;
  });
  const [row = []] = asked.length > 0 ? await driver.scan(sql`select ${sql.join(digests)}`) : [];

  return (watched) => watched.known ?? String(row[asked.indexOf(watched)]);
}
