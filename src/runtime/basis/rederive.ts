import { isDeepStrictEqual } from 'node:util';
import { mapFields } from '../../definition/fields.ts';
import type { Values } from '../../definition/value.ts';
import { toSafeError } from '../../errors.ts';
import { VALUES_CHANGED } from '../../machine/question.ts';
import { distinct, keyOf, type Reading, readingsOf } from '../../machine/readings.ts';
import { type Entry, stepOf } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import { keeping, type OpenRun } from '../../runs/open-run.ts';
import type { Decision } from '../decision.ts';
import type { Situation } from '../execution.ts';
import { figureReadings, rowReadings } from '../queries.ts';
import { quorumOf } from '../quorum.ts';
import { relatedReadings } from '../related-rows.ts';
import { StepContext } from '../step-context.ts';
import type { StepView } from '../step-view.ts';
import { runnerOf } from '../steps/decide.ts';
import { type Difference, describeDifferences, differencesOf, lookAgain, type Today } from './today.ts';
import { boundBy } from './way.ts';

/** An earlier step that would now lead another way: to this option, if it is a condition that has one. */
export interface Divergence {
  entry: Entry;
  option?: string;
}

export interface Rederived {
  open: OpenRun;
  divergences: Divergence[];
  /** All that was found to differ from what some entry held. */
  differences: Difference[];
}

/** What an entry's result holds of the database: a record's fields, or a query's figures and rows. */
function resultReadings(
  { stepIndex }: Entry,
  found: StepData,
  isUsed: (field: string) => boolean,
): Reading[] {
  const { resultOf, result, query, queriedAt = stepIndex } = found;
  if (resultOf) return readingsOf(resultOf, result?.values ?? {});

  return query && result
    ? [
        ...figureReadings(queriedAt, query, found),
        ...rowReadings(query, found, isUsed),
        ...relatedReadings(found, () => isUsed),
      ]
    : [];
}

/** The entry's data with today's values in place of those that differ. */
function patched(found: StepData, differences: Difference[]): StepData {
  const { basis, result, resultOf, query, ids = [] } = found;
  const newer = new Map(differences.map(({ expected, today }) => [keyOf(expected), today]));
  const patch = (collection: string, id: string, values: Values): Values =>
    mapFields(values, (value, field) => {
      const today = newer.get(keyOf({ collection, id, field }));

      return today === undefined ? value : today;
    });
  const rows = result?.values.records as Values[] | undefined;
  let values = result?.values;

  if (values && resultOf) values = patch(resultOf.collection, resultOf.id, values);
  else if (values && query && rows)
    values = { ...values, records: rows.map((row, at) => patch(query.collection, ids[at] ?? '', row)) };

  return {
    basis:
      basis &&
      distinct(
        basis.map((each) =>
          newer.has(keyOf(each)) ? { ...each, value: newer.get(keyOf(each)) ?? null } : each,
        ),
      ),
    result: result && values && { ...result, values },
  };
}

/** What the entry's step decides on today's values. Nothing, if it would fail. */
export async function decideAgain(
  view: StepView,
  situation: Situation,
  entry: Entry,
  isAfresh: boolean,
): Promise<{ context: StepContext; decision?: Decision }> {
  const earlier = isAfresh
    ? undefined
    : { ...situation.open.data.steps[entry.stepIndex], stepIndex: entry.stepIndex };
  const context = new StepContext(situation, view.acting, entry, earlier);

  try {
    context.quorum = await quorumOf(context);

    return { context, decision: await runnerOf(context).decide(context, context.step) };
  } catch (error) {
    if (toSafeError(error).retryable) throw error;

    return { context };
  }
}

export function optionOf(decision?: Decision): string | undefined {
  return decision?.kind === 'done' && decision.event?.type === 'completed'
    ? decision.event.answer
    : undefined;
}

function leadsTheSameWay(
  entry: Entry,
  found: StepData,
  decision?: Decision,
): decision is Extract<Decision, { kind: 'done' }> {
  if (decision?.kind !== 'done') return false;
  if (entry.context.opensWorkflow) return isDeepStrictEqual(decision.data?.record, found.record);

  return decision.event?.type !== 'began-item' && optionOf(decision) === entry.context.option;
}

/**
 * Brings a run's work up to date with these changed values. Each step that only read them, however indirectly, reads
 * again, and each answer that rests on them is marked as outdated. With `isAfresh`, the run's own changes count too.
 */
export async function rederive(view: StepView, changed: Reading[], isAfresh = false): Promise<Rederived> {
  const keys = new Set(changed.map(keyOf));
  const fields = new Set(changed.map(({ field }) => field));
  const queries = new Set(changed.map(({ from }) => from ?? -1));
  const isConcerned = (reading: Reading): boolean =>
    keys.has(keyOf(reading)) || queries.has(reading.from ?? Number.NaN);

  const held = view.open.run.history.map((entry) => {
    // Of a withdrawn entry only the answer may count again.
    const all = view.dataOf(entry);
    const { question, shown, shownAsOf } = all;
    const found: StepData = entry.cancelled || entry.revised ? { question, shown, shownAsOf } : all;
    const expected = (readings: Reading[] = [], asOf = found.asOf): Reading[] =>
      isAfresh
        ? readings.filter(isConcerned)
        : view.expected(readings.filter(isConcerned), { ...entry, asOf });

    return {
      entry,
      shown: expected(boundBy(found), found.shownAsOf),
      basis: expected(found.basis),
      result: expected(resultReadings(entry, found, (field) => fields.has(field))),
    };
  });
  const today: Today = await lookAgain(
    view,
    held.flatMap(({ shown, basis, result }) => [...shown, ...basis, ...result]),
  );
  const rederived: Rederived = { open: view.open, divergences: [], differences: [] };

  for (const { entry, ...readings } of held) {
    const [shown = [], basis = [], result = []] = [readings.shown, readings.basis, readings.result].map(
      (each) => differencesOf(each, today),
    );
    const found = view.dataOf(entry);
    const keep = (data: StepData): void => {
      rederived.open = keeping(rederived.open, entry.stepIndex, data);
    };
    if (!entry.cancelled) rederived.differences = rederived.differences.concat(shown, basis, result);

    if (shown.length > 0) keep({ outdated: { reason: VALUES_CHANGED, changed: describeDifferences(shown) } });
    if (basis.length + result.length === 0) continue;

    keep(patched(found, [...basis, ...result]));

    const { onlyReads } = runnerOf({ open: view.open, step: stepOf(view.open.plan, view.open.run, entry) });
    const isPersonsOwn =
      found.answer?.answer !== undefined || entry.returnTo !== undefined || entry.context.declined;
    const hasOtherInputs =
      basis.length > 0 ||
      found.related !== undefined ||
      result.some(({ expected }) => expected.from !== undefined);
    if (!onlyReads || isPersonsOwn || !hasOtherInputs || !(entry.done || entry.phase === 'closed')) continue;

    const situation = withRun(view.situation, rederived.open);
    const { context, decision } = await decideAgain(view, situation, entry, isAfresh);

    if (leadsTheSameWay(entry, found, decision)) {
      keep({ ...outcomeOf(context), ...decision.data, diverges: undefined });
    } else {
      keep({ diverges: { option: optionOf(decision) } });
      rederived.divergences.push({ entry, option: optionOf(decision) });
    }
  }

  return rederived;
}

/** What a step that is done leaves with its entry. */
export function outcomeOf(context: StepContext): Pick<StepData, 'sources' | 'asOf' | 'basis'> {
  const { basis } = context;

  return { ...context.trace, basis: basis.length > 0 ? distinct(basis) : undefined };
}

/** The same situation, for a run whose entries hold other data. */
export function withRun(situation: Situation, open: OpenRun): Situation {
  const { core, index, outside, firstFreshIndex, memory } = situation;

  return { core, open, index, outside, firstFreshIndex, memory };
}
