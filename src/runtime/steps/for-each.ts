import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import { LISTED } from '../../machine/readings.ts';
import { type Entry, stands } from '../../machine/run.ts';
import type { Decision } from '../decision.ts';
import { endOf } from '../results.ts';
import type { StepContext } from '../step-context.ts';
import type { StepView } from '../step-view.ts';
import type { Runner } from './runner.ts';
import { inputsForChild } from './sub-workflow.ts';

export const forEach: Runner<StepOf<'for-each'>> = { asksItself: true, onlyReads: true, decide };

/** The entries that began the records before this one's. */
export function itemsBefore(view: StepView, entry: Entry): Entry[] {
  const { index } = view.situation;
  const isBegun = (other: Entry): boolean =>
    other.stepIndex < entry.stepIndex &&
    other.frame === entry.frame &&
    other.context.opensWorkflow === true &&
    stands(other);
  const first = entry.item ? view.entriesAt(index.visitsOf(entry)).findLast(isBegun) : undefined;
  if (!first) return [];

  return [
    first,
    ...view
      .entriesAt(index.laterItemsOf(entry))
      .filter((other) => other.stepIndex > first.stepIndex && isBegun(other)),
  ];
}

/**
 * The step is entered once for each record, and once more to gather their outputs. It goes by the query's result as
 * it stands, so a list that has been derived again is worked off as it then is.
 */
async function decide(context: StepContext, step: StepOf<'for-each'>): Promise<Decision> {
  const { entry } = context;
  if (!entry.item && !context.isCleared) return context.ask({ kind: 'confirm' });

  const list = context.results.get(step.in);
  if (!list?.query || !list.ids)
    throw new CountersignError('unprocessable', `The step "${step.in}" has not listed records on this path.`);

  const { ids, query, queriedAt: from = list.stepIndex } = list;
  const openers = new Map(
    itemsBefore(context, entry).map((opener) => [context.dataOf(opener).record?.id, opener]),
  );
  // One that is derived again keeps its record for as long as that is listed.
  const own = entry.context.opensWorkflow ? ids.find((id) => id === context.stored.record?.id) : undefined;
  const id = own ?? ids.find((each) => !openers.has(each));
  if (id === undefined)
    return gather(
      context,
      step,
      ids.flatMap((each) => openers.get(each) ?? []),
    );

  const record = { collection: query.collection, id };
  context.drawOn([record]);
  context.restOn(
    context.expected([...(list.basis ?? []), { ...record, from, field: LISTED, value: true }], list),
  );

  return {
    kind: 'done',
    event: { type: 'began-item' },
    data: { record, inputs: await inputsForChild(context, step) },
  };
}

async function gather(context: StepContext, step: StepOf<'for-each'>, openers: Entry[]): Promise<Decision> {
  await context.use([['steps', step.in, 'count']]);

  const outputs = openers.map((opener) => {
    const end = endOf(context, opener.stepIndex) ?? opener;
    const { sources, basis, asOf, result } = context.dataOf(end);
    context.drawOn(sources);
    context.restOn(context.expected(basis, { stepIndex: end.stepIndex, asOf }));

    return result?.values.output ?? null;
  });

  return { kind: 'done', data: { result: { values: { outputs } } } };
}
