import { isDeepStrictEqual } from 'node:util';
import type { Records } from '../data/records.ts';
import type { Facts, Values } from '../definition/value.ts';
import { hasWrittenSince, keyOf, readingsOf } from '../machine/readings.ts';
import { entryAt, stepOf } from '../machine/run.ts';
import type { Query, Reading, RecordRef } from '../machine/step-data.ts';
import { visibleResultOf } from '../runs/hidden-fields.ts';
import { figureReadings, queryAgain, rowReadings } from './basis/query-readings.ts';
import { runQuery } from './queries.ts';
import type { EarlierResult } from './results.ts';
import type { StepView } from './step-view.ts';

export interface ScopeOptions {
  /** Where somebody else has changed one of these since a step read it, `steps` gives this value instead. */
  today?: Reading[];
  /** Whatever the expression names is read again from here. */
  rereadFrom?: Records;
  /** Of a query's `records`, only these fields are used. */
  rowFields?: string[];
}

/** One use of `steps.ID` by an expression. */
interface Taking extends ScopeOptions {
  context: StepView;
  source: EarlierResult;
  isNamed(name: string): boolean;
}

/** What the expression is given, and the values that the database must still hold for that to be true. */
interface Taken {
  facts: Facts;
  readings: Reading[];
}

/** A result that holds fields of a record, with the newer values that have replaced them. */
function fieldsOf(
  context: StepView,
  source: EarlierResult,
  snapshot: Reading[],
  today: Reading[],
): { given: Reading; expected: Reading }[] {
  const among = (readings: Reading[], key: string): Reading | undefined =>
    readings.find((each) => keyOf(each) === key);

  return snapshot.map((reading) => {
    const key = keyOf(reading);
    const newer = source.newer.findLast(({ readings }) => among(readings, key));
    const given = among(newer?.readings ?? [], key) ?? reading;
    const expected = context.asRunLeftIt(given, newer?.asOf ?? source.asOf);
    const current = among(today, key);

    return current && !isDeepStrictEqual(current.value, expected.value)
      ? { given: current, expected: current }
      : { given, expected };
  });
}

async function takeRecord(taking: Taking, record: RecordRef, facts: Facts): Promise<Taken> {
  const { context, source, isNamed, today = [], rereadFrom } = taking;

  if (rereadFrom) {
    const { values } = await context.read(record, rereadFrom);

    return { facts: context.facts(values, record.collection), readings: [] };
  }

  const named = readingsOf(record, facts.values).filter(({ field }) => isNamed(field));
  const fields = fieldsOf(context, source, named, today);
  const values = {
    ...facts.values,
    ...Object.fromEntries(fields.map(({ given }) => [given.field, given.value])),
  };

  return { facts: { ...facts, values }, readings: fields.map(({ expected }) => expected) };
}

async function takeQuery(taking: Taking, query: Query, facts: Facts): Promise<Taken> {
  const { context, source, isNamed, rereadFrom, rowFields } = taking;
  if (rereadFrom) return { facts: (await runQuery(rereadFrom, query)).result, readings: [] };

  // The run's own writes never make it stale, and only the database can say what they did to the result.
  const found = hasWrittenSince(context.open.data, query.collection, source.asOf)
    ? await queryAgain(context.records, query)
    : { ids: source.ids, result: facts };
  if (!found) return { facts, readings: [] };

  const figures = figureReadings(source.stepIndex, query, found).filter(({ field }) => isNamed(field));
  const rows = isNamed('records') ? rowReadings(query, found) : [];

  return { facts, readings: [...figures, ...rows.filter(({ field }) => rowFields?.includes(field) ?? true)] };
}

/** What any kind of step has under `steps.ID` once it has the key that brings it about. */
function commonValues({ context: { open }, source }: Taking): Values {
  const { approval, onError } = stepOf(open.plan, open.run, entryAt(open.run, source.stepIndex));

  return {
    ...(approval && { approvers: (source.votes ?? []).map(({ email }) => email) }),
    ...(onError !== undefined && { error: source.error ?? null }),
  };
}

export async function resultOf(taking: Taking): Promise<Taken> {
  const { context, source } = taking;
  const stored = visibleResultOf(context.core.settings, source) ?? source.result;
  let taken: Taken = { facts: stored, readings: [] };

  if (source.query) taken = await takeQuery(taking, source.query, stored);
  else if (source.resultOf) taken = await takeRecord(taking, source.resultOf, stored);

  const values = { ...taken.facts.values, ...commonValues(taking) };

  return { ...taken, facts: { ...taken.facts, values } };
}
