import { isDeepStrictEqual } from 'node:util';
import type { Values } from '../definition/value.ts';
import type { Change } from '../definition/writes.ts';
import type { Entry } from './run.ts';
import type { ChangedValue, Reading, RecordRef, RunData, StepData } from './step-data.ts';

export function keyOf({ from, collection, id, field }: Omit<Reading, 'value'>): string {
  return JSON.stringify([from, collection, id, field]);
}

export function readingsOf({ collection, id }: RecordRef, values: Values): Reading[] {
  return Object.entries(values).map(([field, value]) => ({ collection, id, field, value }));
}

export function distinct(readings: Reading[]): Reading[] {
  return [...new Map(readings.map((reading) => [keyOf(reading), reading])).values()];
}

export function changesBetween(before: Reading[], after: Reading[]): ChangedValue[] {
  const today = new Map(after.map((reading) => [keyOf(reading), reading.value]));

  return before
    .map((reading) => ({
      collectionName: reading.collection,
      recordId: reading.id,
      field: reading.field,
      before: reading.value,
      after: today.get(keyOf(reading)) ?? null,
    }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after));
}

export function countOwnEffects({ steps }: RunData): number {
  return Object.values(steps).reduce((count, { wrote }) => Math.max(count, wrote?.ordinal ?? 0), 0);
}

/** What to remember of the run's next effect. A deleted record's fields read as null from then on. */
export function ownWriteOf(
  data: RunData,
  { stepIndex }: Entry,
  changes: Change[],
  readBack: Reading[] = [],
): StepData['wrote'] {
  const readings = changes.flatMap(({ collection, recordId: id, before = {}, after }) => {
    const values = after ?? Object.fromEntries(Object.keys(before).map((field) => [field, null]));

    return id === undefined ? [] : readingsOf({ collection, id }, values);
  });

  const ofEarlierTries = data.steps[stepIndex]?.wrote?.readings ?? [];

  return {
    ordinal: countOwnEffects(data) + 1,
    readings: distinct([...ofEarlierTries, ...readings, ...readBack]),
  };
}

/**
 * Brings a reading that was made after `asOf` of the run's effects up to date with the later ones. That is what
 * the database holds if nobody else has changed it: the run's own writes never make it stale.
 */
export function afterOwnWrites(data: RunData): (reading: Reading, asOf: number) => Reading {
  const writes = Object.values(data.steps).flatMap(({ wrote }) => wrote ?? []);
  const latest = new Map<string, { ordinal: number; value: Reading['value'] }>();

  for (const { ordinal, readings } of writes.sort((one, other) => one.ordinal - other.ordinal)) {
    for (const reading of readings) latest.set(keyOf(reading), { ordinal, value: reading.value });
  }

  return (reading, asOf) => {
    const own = latest.get(keyOf(reading));

    return own && own.ordinal > asOf ? { ...reading, value: own.value } : reading;
  };
}

/** Whether one of the run's effects after the first `asOf` wrote a row of the collection. */
export function hasWrittenSince({ steps }: RunData, collection: string, asOf = 0): boolean {
  return Object.values(steps).some(
    ({ wrote }) =>
      wrote && wrote.ordinal > asOf && wrote.readings.some((each) => each.collection === collection),
  );
}
