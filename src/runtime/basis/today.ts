import { inReadableBatches } from '../../data/batches.ts';
import type { Records } from '../../data/records.ts';
import type { Value } from '../../definition/value.ts';
import { hasCode } from '../../errors.ts';
import { IDENTITY, identifyingFields, identityOf } from '../../machine/identity.ts';
import { append } from '../../machine/ledger.ts';
import {
  type ChangedValue,
  changedValueOf,
  distinct,
  hasValue,
  isMembers,
  keyOf,
  LISTED,
  type Reading,
  type RecordRef,
  readingsOf,
  relationOfField,
  rowKeyOf,
} from '../../machine/readings.ts';
import type { Query } from '../../machine/step-data.ts';
import { computeFigures, figureReadings, listIds } from '../queries.ts';
import type { StepView } from '../step-view.ts';
import type { Lists } from './compared.ts';
import { IN_SEGMENTS, readSegments } from './segments.ts';

/** Today's value of a reading. What is gone, or out of the role's reach, reads as null. */
export type Today = (reading: Reading) => Value;

export interface Difference {
  expected: Reading;
  today: Value;
}

/** In one order for every run, so that two runs that lock the same records wait for each other and do not deadlock. */
async function readByKey(
  records: Records,
  wanted: Omit<Reading, 'value'>[],
  keep = (readings: Reading[]) => readings,
): Promise<Reading[]> {
  const byCollection = new Map<string, typeof wanted>();
  for (const each of wanted) append(byCollection, each.collection, each);

  const found: Reading[] = [];

  for (const [collection, group] of [...byCollection].sort(([one], [other]) => (one < other ? -1 : 1))) {
    const { fields: all } = records.describe(collection);
    const named = new Set(group.map(({ field }) => field));
    const identifying = named.has(IDENTITY) ? identifyingFields(all) : [];
    const fields = all
      .map(({ name }) => name)
      .filter((name) => named.has(name) || identifying.includes(name));
    const ids = [...new Set(group.map(({ id }) => id))].sort();

    for await (const batch of inReadableBatches(records, collection, ids, { fields })) {
      for (const { id, values } of batch) {
        found.push(...keep(readingsOf({ collection, id }, values).filter(({ field }) => named.has(field))));
        if (named.has(IDENTITY))
          found.push({ collection, id, field: IDENTITY, value: identityOf(values, identifying) });
      }
    }
    for (const field of named) {
      const relation = relationOfField(field);
      for (const [id, value] of relation === undefined
        ? []
        : await records.linkedIds(collection, ids, relation))
        found.push({ collection, id, field, value });
    }
  }

  return found;
}

export function readIdentities(records: Records, rows: RecordRef[]): Promise<Reading[]> {
  return readByKey(
    records,
    rows.map(({ collection, id }) => ({ collection, id, field: IDENTITY })),
  );
}

/** By the `stepIndex` that names them, the queries that these readings were taken from. */
export function queriesIn(view: StepView, readings: Reading[]): Map<number, Query> {
  const queries = new Map<number, Query>();

  for (const { from } of readings) {
    const query = typeof from === 'number' ? view.dataOf({ stepIndex: from }).query : undefined;
    if (query) queries.set(Number(from), query);
  }

  return queries;
}

/** Nothing is found once the record whose relation it followed is gone. */
async function queryAgain(records: Records, from: number, query: Query): Promise<Reading[]> {
  try {
    const found = query.figures
      ? { result: await computeFigures(records, query) }
      : { ids: await listIds(records, query) };

    return figureReadings(from, query, found);
  } catch (error) {
    if (hasCode(error, 'not_found')) return [];
    throw error;
  }
}

/** Reads each source once. Inside a write's transaction that locks the rows, and the parents of those that are queried. */
export async function lookAgain(
  view: StepView,
  readings: Reading[],
  records = view.records,
  lists: Lists = new Map(),
): Promise<Today> {
  const queries = queriesIn(view, readings);
  const found: Reading[] = [];

  for (const [from, query] of queries) {
    const parent = query.parent ?? view.subject;
    if (parent && records !== view.records)
      await records.get(parent.collection, parent.id, { fields: [], locksOutChildren: !query.isLink });

    const result = lists.get(from) ?? (await queryAgain(records, from, query));
    if (!query.figures) lists.set(from, result);
    found.push(...result);
  }
  if (readings.some(({ from }) => from === 'segments')) found.push(...(await readSegments(view, records)));

  const byKey = await readByKey(
    records,
    readings.filter(({ from }) => from === undefined),
    // A request only compares its rows, so their digests do. A run may compute from today's values.
    view.open.plan.request ? distinct : undefined,
  );
  const values = new Map(found.concat(byKey).map((reading) => [keyOf(reading), reading.value]));
  const members = new Map(found.filter(isMembers).map(({ from, value }) => [from, value as string[]]));

  return (reading) =>
    reading.field === LISTED
      ? members.get(reading.from)?.includes(reading.id) === true
      : (values.get(keyOf(reading)) ?? null);
}

/** The fields that decide the segments bind nothing by themselves. */
export function differencesOf(readings: Reading[], today: Today): Difference[] {
  const differences = readings.flatMap((expected) =>
    hasValue(expected, today(expected)) ? [] : { expected, today: today(expected) },
  );
  const hasLeft = differences.some(
    ({ expected }) => expected.field === IN_SEGMENTS && expected.value === true,
  );

  return differences.filter(({ expected }) => expected.from !== 'segments' || hasLeft);
}

export function replacementOf({ collection, id }: RecordRef, isGone = false): ChangedValue {
  const after = isGone ? null : 'another one with its id';

  return {
    collectionName: collection,
    recordId: id,
    field: IDENTITY,
    before: 'the one that was shown',
    after,
  };
}

function describe({ expected, today }: Difference): ChangedValue[] {
  if (expected.field === IDENTITY) return [replacementOf(expected, today === null)];
  if (!isMembers(expected)) return [changedValueOf(expected, today)];

  const [before, after] = [expected.value, today].map((ids) => (Array.isArray(ids) ? ids.length : 0));
  const count =
    before === after ? [] : [changedValueOf({ ...expected, field: 'count', value: before ?? 0 }, after ?? 0)];

  return [...count, changedValueOf(expected, today)];
}

/** What a person is told. That a record has left the segments, or is gone, is said only where no field shows it. */
export function describeDifferences(differences: Difference[]): ChangedValue[] {
  const isSummary = ({ expected, today }: Difference): boolean =>
    expected.field === IN_SEGMENTS || (expected.field === IDENTITY && today === null);
  const explained = new Set(differences.flatMap((each) => (isSummary(each) ? [] : rowKeyOf(each.expected))));
  const told = differences
    .filter((each) => !isSummary(each) || !explained.has(rowKeyOf(each.expected)))
    .flatMap(describe);

  return [
    ...new Map(
      told.map((each) => [JSON.stringify([each.collectionName, each.recordId, each.field]), each]),
    ).values(),
  ];
}
