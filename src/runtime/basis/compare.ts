import { isDeepStrictEqual } from 'node:util';
import type { Records } from '../../data/records.ts';
import { keyOf, readingsOf } from '../../machine/readings.ts';
import type { ChangedValue, Reading, RecordRef } from '../../machine/step-data.ts';
import type { StepContext } from '../step-context.ts';
import { figureReadings, queriesIn, queryAgain, rowReadings } from './query-readings.ts';
import { IN_SEGMENTS, readSegments } from './segments.ts';

/** Today's value of a reading. What is gone, or out of the role's reach, reads as null. */
export type Today = (reading: Reading) => Reading;

export interface Difference {
  before: Reading;
  after: Reading;
}

/** In one order for every run, so that two runs that lock the same records wait for each other and do not deadlock. */
function recordsIn(readings: Reading[]): RecordRef[] {
  const byKey = readings.filter(({ from }) => from === undefined);
  const records = new Map(
    byKey.map(({ collection, id }) => [JSON.stringify([collection, id]), { collection, id }]),
  );

  return [...records].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, record]) => record);
}

async function queriesAgain(context: StepContext, readings: Reading[], records: Records): Promise<Reading[]> {
  let found: Reading[] = [];

  for (const [from, query] of queriesIn(context.open.data, readings)) {
    const today = await queryAgain(records, query);
    if (today) found = found.concat(figureReadings(from, query, today), rowReadings(query, today));
  }

  return found;
}

/** Reads each source once. Inside a write's transaction that locks the records that are read by key. */
export async function lookAgain(context: StepContext, readings: Reading[], records: Records): Promise<Today> {
  const found = await queriesAgain(context, readings, records);
  const listed = new Set(found.map(keyOf));

  for (const record of recordsIn(readings.filter((reading) => !listed.has(keyOf(reading)))))
    found.push(...readingsOf(record, (await records.get(record.collection, record.id))?.values ?? {}));
  if (readings.some(({ from }) => from === 'segments')) found.push(...(await readSegments(context, records)));

  const values = new Map(found.map((reading) => [keyOf(reading), reading.value]));

  return (reading) => ({ ...reading, value: values.get(keyOf(reading)) ?? null });
}

export function differencesOf(readings: Reading[], today: Today): Difference[] {
  const differences = readings
    .map((before) => ({ before, after: today(before) }))
    .filter(({ before, after }) => !isDeepStrictEqual(before.value, after.value));
  const hasLeft = differences.some(({ before }) => before.field === IN_SEGMENTS && before.value === true);

  return differences.filter(({ before }) => before.from !== 'segments' || hasLeft);
}

/** What a person is told. That the record has left the segments is said only where no field shows it. */
export function describeDifferences(differences: Difference[]): ChangedValue[] {
  const isExplained = differences.some(
    ({ before }) => before.from === 'segments' && before.field !== IN_SEGMENTS,
  );
  const told = differences
    .filter(({ before }) => before.field !== IN_SEGMENTS || !isExplained)
    .map(({ before, after }) => ({
      collectionName: before.collection,
      recordId: before.id,
      field: before.field,
      before: before.value,
      after: after.value,
    }));

  return [
    ...new Map(
      told.map((each) => [JSON.stringify([each.collectionName, each.recordId, each.field]), each]),
    ).values(),
  ];
}
