import { sql } from '../../db/sql.ts';
import type { Value } from '../../definition/value.ts';
import type { AggregateQuery, AggregateSource } from '../records.ts';
import { tableFor, type Viewer } from '../viewer.ts';
import { allOf, rootOf } from './clauses.ts';
import { figureOf, readFigures } from './figures.ts';
import { callerCondition, scopeCondition } from './filter.ts';
import { joinsFrom } from './joins.ts';
import { reachRelated, readParent } from './list.ts';

export async function aggregate(
  start: Viewer,
  from: AggregateSource,
  { filters, measures }: AggregateQuery,
): Promise<Value[]> {
  const { viewer, table, where } =
    'relation' in from
      ? await reachRelated(start, from)
      : { viewer: start, table: tableFor(start, from.collection, 'read'), where: undefined };
  const { driver } = viewer;
  const source = rootOf(table);
  const { locate, tables } = joinsFrom(viewer, source);
  const figures = measures.map((measure) => figureOf(driver.dialect, locate, measure));
  const list = [sql`count(*)`, ...figures.flatMap(({ parts, selected }) => selected(parts))];
  const condition = allOf([where, scopeCondition(viewer, source), callerCondition(viewer, source, filters)]);

  const [[count, ...cells] = []] = await driver.scan(
    sql`select ${sql.join(list)} from ${tables()} where ${condition}`,
  );
  if ('relation' in from && Number(count) === 0) await readParent(start, from);

  return readFigures(figures, cells);
}
