import type { FoundRecord, ListQuery, Records } from '../data/records.ts';
import { keyFieldsOf } from '../definition/catalog.ts';
import { fieldsNamed } from '../definition/fields.ts';
import { MAX_QUERY_RECORDS, typeOfFigure } from '../definition/kinds/query.ts';
import type { Facts, Values } from '../definition/value.ts';
import { MEMBERS, type Reading, readingsOf, UNNAMED_ROWS } from '../machine/readings.ts';
import type { Found, Query } from '../machine/step-data.ts';
import type { StepView } from './step-view.ts';

/** One more than a step may take, so that it can tell when there are too many. */
export function listQueryOf({ filters, sort, limit: size = MAX_QUERY_RECORDS + 1 }: Query): ListQuery {
  return { filters, sort, pagination: { size, number: 1 } };
}

async function pageOf(records: Records, query: Query, fields?: string[]): Promise<FoundRecord[]> {
  const { collection, parent } = query;
  const list = { ...listQueryOf(query), fields };
  const page = await (parent
    ? records.listRelated(parent.collection, parent.id, parent.relation, list)
    : records.list(collection, list));

  return page.records;
}

export async function listIds(records: Records, query: Query): Promise<string[]> {
  const rows = await pageOf(records, query, keyFieldsOf(records.describe(query.collection)));

  return rows.map(({ id }) => id);
}

function isSameQuery(earlier: Pick<Found, 'query'>, query: Query): boolean {
  return JSON.stringify(earlier.query) === JSON.stringify(query);
}

/** The `stepIndex` under which the query's readings go. A step that asks the same once more keeps it. */
export function originOf({ entry, earlier }: StepView, query: Query): number {
  const isSame = earlier && isSameQuery(earlier, query);

  return isSame ? (earlier.queriedAt ?? earlier.stepIndex) : entry.stepIndex;
}

/** The rows as the step is to see them. One that reads once more gets back those that the run has since taken out. */
export async function listRows(view: StepView, query: Query): Promise<FoundRecord[]> {
  const { records, earlier } = view;
  const { collection } = query;
  const today = await pageOf(records, query);
  if (!earlier) return today;

  const from = isSameQuery(earlier, query) ? originOf(view, query) : undefined;
  const listings = view.situation.index.ledger.listings(from, view.unseen);
  const takenOut = (earlier.ids ?? []).filter((id) => listings.get(id) === false);
  const found = new Map((await records.getMany(collection, takenOut)).map((row) => [row.id, row]));
  const deleted = fieldsNamed(
    records.describe(collection).fields.map(({ name }) => name),
    () => null,
  );

  return [
    ...takenOut.map((id) => found.get(id) ?? { id, values: deleted }),
    ...today.filter(({ id }) => !listings.has(id)),
  ].map((row) => view.asSeen(collection, row));
}

export async function computeFigures(records: Records, query: Query): Promise<Facts> {
  const { collection, parent, filters, figures = [] } = query;
  const [count = 0, ...values] = await records.aggregate(parent ?? { collection }, {
    filters,
    measures: [{ operation: 'count' }, ...figures],
  });
  const { fields } = records.describe(collection);

  return {
    values: { count, ...Object.fromEntries(figures.map(({ name }, index) => [name, values[index] ?? null])) },
    types: Object.fromEntries(
      figures.map((figure) => [figure.name, typeOfFigure(figure, fields) ?? 'Number']),
    ),
  };
}

/** A query's count and figures or, if it lists rows, their ids. */
export function figureReadings(
  from: number,
  { collection }: Query,
  { result, ids }: Pick<Found, 'result' | 'ids'>,
): Reading[] {
  const values = ids ? { [MEMBERS]: ids } : (result?.values ?? {});

  return readingsOf({ collection, id: UNNAMED_ROWS }, values).map((reading) => ({ ...reading, from }));
}

export function rowReadings(
  { collection }: Query,
  { result, ids = [] }: Pick<Found, 'result' | 'ids'>,
  isUsed: (field: string) => boolean,
): Reading[] {
  const rows = (result?.values.records ?? []) as Values[];
  const fields = Object.keys(rows[0] ?? {}).filter(isUsed);

  return ids.flatMap((id, index) =>
    fields.map((field) => ({ collection, id, field, value: rows[index]?.[field] ?? null })),
  );
}
