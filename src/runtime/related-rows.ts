import { typesOf } from '../definition/catalog.ts';
import type { Facts, Types, Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { linkFieldOf, type Reading, readingsOf } from '../machine/readings.ts';
import type { Found, Related } from '../machine/step-data.ts';
import type { StepView } from './step-view.ts';

/** Reads what a query's `with` names. A record that the role may not read is as none. */
export async function readRelated(
  view: StepView,
  from: string,
  rowIds: string[],
  relation: string,
): Promise<Related> {
  const { records } = view;
  const collection = records.describe(from).relations.find(({ name }) => name === relation)?.targetCollection;
  if (collection === undefined)
    throw new CountersignError('unprocessable', `"${from}" has no relation "${relation}".`);

  const links = await records.linkedIds(from, rowIds, relation);
  const rows = await records.getMany(collection, [...new Set(links.values())]);
  view.drawOn(rows.map(({ id }) => ({ collection, id })));

  return {
    relation,
    collection,
    ids: rowIds.map((id) => links.get(id) ?? null),
    rows: rows.map((row) => view.asSeen(collection, row)),
    types: typesOf(records.describe(collection)),
  };
}

/** A query's result as expressions see it: each row has its related records under their relations' names. */
export function withRelated(
  result: Facts,
  related: Related[],
  visible: (collection: string) => (values: Values) => Values,
): Facts {
  let records = result.values.records as Values[];
  let types = result.types?.records as Types;

  for (const { relation, collection, ids, rows, types: own } of related) {
    const asVisible = visible(collection);
    const byId = new Map<string | null | undefined, Values>(
      rows.map(({ id, values }) => [id, asVisible(values)]),
    );

    records = records.map((row, at) => ({ ...row, [relation]: byId.get(ids[at]) ?? null }));
    types = { ...types, [relation]: own };
  }

  return { values: { ...result.values, records }, types: { ...result.types, records: types } };
}

/** Where each link led, and what was found there. `usedOf` gives nothing for a relation that is not used. */
export function relatedReadings(
  { query, ids: rowIds = [], related = [] }: Pick<Found, 'query' | 'ids' | 'related'>,
  usedOf: (relation: string) => ((field: string) => boolean) | undefined,
): Reading[] {
  return related.flatMap(({ relation, collection, ids, rows }) => {
    const isUsed = usedOf(relation);
    if (!isUsed || !query) return [];

    const link = { collection: query.collection, field: linkFieldOf(relation) };

    return [
      ...rowIds.map((id, at) => ({ ...link, id, value: ids[at] ?? null })),
      ...rows.flatMap(({ id, values }) =>
        readingsOf({ collection, id }, values).filter(({ field }) => isUsed(field)),
      ),
    ];
  });
}
