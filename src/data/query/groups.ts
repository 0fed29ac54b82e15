import type { Kind } from '../../db/description.ts';
import type { Dialect } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Group, GroupQuery } from '../records.ts';
import { tableFor, timeZoneOf, type Viewer } from '../viewer.ts';
import { allOf, rootOf } from './clauses.ts';
import { type Figure, figureOf, groupFigure, type Locate, plainFigure, readFigures } from './figures.ts';
import { callerCondition, ownerCondition, scopeCondition } from './filter.ts';
import { joinsFrom } from './joins.ts';
import { isSortable } from './operators.ts';

const ON_CALENDAR: Kind[] = ['timestamp', 'instant', 'date'];

function keyOf(
  dialect: Dialect,
  locate: Locate,
  zone: string,
  { field, period }: GroupQuery['groupBy'][number],
): Figure {
  const { column, name } = locate(field);

  if (period) {
    if (!ON_CALENDAR.includes(column.kind))
      throw new CountersignError('invalid_input', `${quoted(field)} is not a date, so it has no ${period}.`);

    // A date is the same day everywhere.
    return plainFigure(
      dialect,
      { kind: 'date' },
      dialect.firstDay(column, name, period, column.kind === 'date' ? 'UTC' : zone),
    );
  }
  if (!isSortable(column))
    throw new CountersignError('invalid_input', `${quoted(field)} cannot be grouped by.`);

  return groupFigure(dialect, column, name);
}

function sortedBy({ sort }: GroupQuery, keys: Figure[], measures: Figure[]): [Figure, boolean][] {
  const byKeys = keys.map((key): [Figure, boolean] => [key, true]);
  if (!sort) return byKeys;

  const first = (sort.by === 'group' ? keys : measures)[sort.index];
  if (first) return [[first, sort.ascending], ...byKeys];

  const list = sort.by === 'group' ? 'groupBy' : 'measures';
  throw new CountersignError(
    'invalid_input',
    `sort.index counts from 0, and ${list} has no item ${sort.index}.`,
  );
}

export async function listGroups(viewer: Viewer, collection: string, query: GroupQuery): Promise<Group[]> {
  const { dialect } = viewer.driver;
  const source = rootOf(tableFor(viewer, collection, 'read'));
  const { locate, tables } = joinsFrom(viewer, source);
  const zone = query.timeZone ?? timeZoneOf(viewer);
  const keys = query.groupBy.map((key) => keyOf(dialect, locate, zone, key));
  const measures = query.measures.map((measure) => figureOf(dialect, locate, measure));
  const figures = [...keys, ...measures];
  const namesOf = (figure: Figure): Sql[] =>
    figure.parts.map((_, at) => sql.id(`f${figures.indexOf(figure)}_${at}`));

  const condition = allOf([
    scopeCondition(viewer, source),
    ownerCondition(viewer, source, query.within),
    callerCondition({ ...viewer, timeZone: zone }, source, query.filters),
  ]);
  const parts = figures.flatMap((figure) =>
    namesOf(figure).map((name, at) => sql`${figure.parts[at]} as ${name}`),
  );
  const grouping = keys.length > 0 ? sql`group by ${sql.join(keys.map((_, at) => sql.lit(at + 1)))}` : sql``;
  const order = sortedBy(query, keys, measures).map(([figure, isAscending]) =>
    dialect.orderNullable(figure.order(namesOf(figure)), isAscending ? sql`asc` : sql`desc`, isAscending),
  );

  const rows = await viewer.driver.scan(
    sql`select ${sql.join(figures.flatMap((figure) => figure.selected(namesOf(figure))))}
      from (select ${sql.join(parts)} from ${tables()} where ${condition} ${grouping}) as figures
      ${order.length > 0 ? sql`order by ${sql.join(order)}` : sql``} limit ${sql.lit(query.limit)}`,
  );

  return rows
    .map((row) => readFigures(figures, row))
    .map((values) => ({ group: values.slice(0, keys.length), values: values.slice(keys.length) }));
}
