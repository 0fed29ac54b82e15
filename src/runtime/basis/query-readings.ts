import type { Records } from '../../data/records.ts';
import type { Values } from '../../definition/value.ts';
import { hasCode } from '../../errors.ts';
import { readingsOf } from '../../machine/readings.ts';
import {
  type Found,
  type Query,
  type Reading,
  type RunData,
  type StepData,
  UNNAMED_ROWS,
} from '../../machine/step-data.ts';
import { rowsBehind, runQuery } from '../queries.ts';

/** A query's count and figures, and under `records` the ids of its rows. */
export function figureReadings(from: number, { collection }: Query, { result, ids }: Found): Reading[] {
  const values = ids ? { ...result.values, records: ids } : result.values;

  return readingsOf({ collection, id: UNNAMED_ROWS }, values).map((reading) => ({ ...reading, from }));
}

export function rowReadings({ collection }: Query, { result, ids = [] }: Found): Reading[] {
  const rows = result.values.records as Values[];

  return ids.flatMap((id, index) => readingsOf({ collection, id }, rows[index] ?? {}));
}

/** By `stepIndex`, the queries that these readings were taken from. */
export function queriesIn({ steps }: RunData, readings: Reading[]): Map<number, Query> {
  return new Map(
    readings.flatMap(({ from }) => {
      const query = typeof from === 'number' ? steps[from]?.query : undefined;

      return query ? [[Number(from), query]] : [];
    }),
  );
}

/** Nothing, if the record whose relation it followed is gone. */
export function queryAgain(records: Records, query: Query): Promise<Found | undefined> {
  return runQuery(records, query).catch((error: unknown) =>
    hasCode(error, 'not_found') ? undefined : Promise.reject(error),
  );
}

/** Today's results of the queries in which one of the `changed` readings lies. */
export async function refreshQueries(
  records: Records,
  data: RunData,
  readings: Reading[],
  changed: Reading[],
): Promise<Record<number, StepData>> {
  const results: Record<number, StepData> = {};

  for (const [from, query] of queriesIn(data, readings)) {
    const found = await queryAgain(records, query);
    const { collection } = query;
    const ids = new Set(found?.ids);
    const isInside = (reading: Reading): boolean =>
      reading.from === from || (reading.collection === collection && ids.has(reading.id));
    if (!found || !changed.some(isInside)) continue;

    const rows = (await rowsBehind(records, query, found)).map((id) => ({ collection, id }));
    results[from] = { ...found, sources: [...(data.steps[from]?.sources ?? []), ...rows] };
  }

  return results;
}
