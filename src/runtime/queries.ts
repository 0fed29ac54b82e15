import type { ListQuery, Page, Records } from '../data/records.ts';
import type { Collection } from '../definition/catalog.ts';
import { MAX_QUERY_RECORDS } from '../definition/kinds/query.ts';
import type { Facts, FieldType } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { type Found, type Query, UNNAMED_ROWS } from '../machine/step-data.ts';
import { typesOf } from './results.ts';

function pageOf(records: Records, { collection, parent, filters }: Query, list: ListQuery): Promise<Page> {
  return parent
    ? records.listRelated(parent.collection, parent.id, parent.relation, { ...list, filters })
    : records.list(collection, { ...list, filters });
}

function firstRows(limit = MAX_QUERY_RECORDS + 1): ListQuery {
  return { pagination: { size: limit, number: 1 } };
}

async function listRows(records: Records, query: Query): Promise<Found> {
  const { collection, sort, limit } = query;
  const { records: rows } = await pageOf(records, query, { sort, ...firstRows(limit) });
  if (rows.length > MAX_QUERY_RECORDS) {
    throw new CountersignError(
      'unprocessable',
      `More than ${MAX_QUERY_RECORDS} records of "${collection}" match. The step needs a narrower filter, "limit" or "aggregate".`,
    );
  }

  return {
    ids: rows.map(({ id }) => id),
    result: {
      values: { count: rows.length, records: rows.map(({ values }) => values) },
      types: { records: typesOf(records.describe(collection)) },
    },
  };
}

async function computeFigures(records: Records, query: Query): Promise<Facts> {
  const { collection, parent, filters, figures = [] } = query;
  const [count = 0, ...values] = await records.aggregate(parent ?? { collection }, {
    filters,
    measures: [{ operation: 'count' }, ...figures],
  });
  const { fields }: Collection = records.describe(collection);
  const typeOf = (field: string): FieldType => fields.find(({ name }) => name === field)?.type ?? 'Number';

  return {
    values: { count, ...Object.fromEntries(figures.map(({ name }, index) => [name, values[index] ?? null])) },
    types: Object.fromEntries(figures.map(({ name, field }) => [name, typeOf(field)])),
  };
}

export async function runQuery(records: Records, query: Query): Promise<Found> {
  return query.figures ? { result: await computeFigures(records, query) } : listRows(records, query);
}

/** The ids of the rows that a result was computed from, which decide who may be shown it. */
export async function rowsBehind(records: Records, query: Query, { ids, result }: Found): Promise<string[]> {
  if (ids) return ids;
  if (result.values.count === 0) return [];
  if (Number(result.values.count) > MAX_QUERY_RECORDS) return [UNNAMED_ROWS];

  const keys = records.describe(query.collection).fields.filter(({ isPrimaryKey }) => isPrimaryKey);
  const page = await pageOf(records, query, { fields: keys.map(({ name }) => name), ...firstRows() });

  return page.records.map(({ id }) => id);
}
