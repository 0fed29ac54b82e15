import { sql } from '../../db/sql.ts';
import type { Value } from '../../definition/value.ts';
import type { AggregateQuery, AggregateSource } from '../records.ts';
import { tableFor, type Viewer } from '../viewer.ts';
import { allOf, rootOf } from './clauses.ts';
import { figureOf, readFigures } from './figures.ts';
import { callerCondition, scopeCondition } from './filter.ts';
import { joinsFrom } from './joins.ts';
import { assertParentExists, relatedTo } from './list.ts';

export async function aggregate(
  viewer: Viewer,
  from: AggregateSource,
  { filters, measures }: AggregateQuery,
): Promise<Value[]> {
  const { driver } = viewer;
  const { table, where } =
    'relation' in from
      ? relatedTo(viewer, from)
      : { table: tableFor(viewer, from.collection, 'read'), where: undefined };
  const source = rootOf(table);
  const { locate, tables } = joinsFrom(viewer, source);
  const figures = measures.map((measure) => figureOf(driver.dialect, locate, measure));
  const list = [sql`count(*)`, ...figures.flatMap(({ parts, selected }) => selected(parts))];
  const condition = allOf([where, scopeCondition(viewer, source), callerCondition(viewer, source, filters)]);

  const [[count, ...cells] = []] = await driver.scan(
    sql`select ${sql.join(list)} from ${tables()} where ${condition}`,
  );
  if ('relation' in from && Number(count) === 0) await assertParentExists(viewer, from);

  return readFigures(figures, cells);
}
