import { alwaysAsks, hasEffect, nextStepId, stepsFrom } from '../../definition/graph.ts';
import type { Step } from '../../definition/workflow.ts';
import type { RuntimeEvent } from '../../machine/event.ts';
import type { Intent } from '../../machine/intent.ts';
import { append } from '../../machine/ledger.ts';
import { hasValue, keyOf, type Reading, rowKeyOf } from '../../machine/readings.ts';
import { cursorsOf, type Entry, openersOf, type Plan, planOf, stands, stepOf } from '../../machine/run.ts';
import type { StepContext } from '../step-context.ts';
import type { StepView } from '../step-view.ts';
import { atOddsWithAnswers } from './at-odds.ts';
import { type Divergence, decideAgain, optionOf } from './rederive.ts';
import { entriesOnTheWay, latestVisits } from './way.ts';

function isOrHolds(plan: Plan, step: Step, test: (step: Step) => boolean): boolean {
  const child = plan.children.get(step.id);

  return test(step) || child?.workflow.steps.some((each) => isOrHolds(child, each, test)) === true;
}

/** What lies on the way that a condition would now take. */
function otherWayOf(
  view: StepView,
  { entry, option }: Divergence,
): { asksOthers: boolean; acts: boolean; steps: Step[] } {
  const { plan: root, run } = view.open;
  const plan = planOf(root, run, entry);
  const steps = stepsFrom(plan.workflow, [nextStepId(plan.workflow, stepOf(root, run, entry), option) ?? '']);
  const passed = view.entriesAt(view.situation.index.inFrame(entry.frame)).filter((each) => !each.cancelled);
  const ahead = steps.filter(({ id }) => !passed.some(({ stepName }) => stepName === id));

  return {
    asksOthers: ahead.some((step) => isOrHolds(plan, step, alwaysAsks)),
    acts: steps.some((step) => isOrHolds(plan, step, hasEffect)),
    steps,
  };
}

/** Going back could do a job twice in two ways. So where something has been done, the run does only to ask, or to stop. */
export function isWorthReturning(view: StepView, divergence: Divergence): boolean {
  const { run } = view.open;
  const { entry, option } = divergence;
  const done = run.history
    .slice(entry.stepIndex)
    .filter((each) => stands(each) && view.dataOf(each).performed);
  const frame = entry.context.opensWorkflow ? entry.stepIndex : entry.frame;
  const isInside = (each: Entry): boolean =>
    openersOf(run, each).some(({ stepIndex }) => stepIndex === frame);
  const isOver = frame !== undefined && !cursorsOf(run).some(isInside);
  const isItem = entry.context.opensWorkflow && entry.item !== undefined;

  if (isItem) return !isOver && !done.some(isInside);

  const hasActedInside = isOver && run.history.some((each) => view.dataOf(each).performed && isInside(each));
  // A record of a list that has been dealt with is not taken up again.
  const isOfItem = openersOf(run, entry).some(({ item }) => item !== undefined);
  if (option === undefined || (hasActedInside && isOfItem)) return !hasActedInside;
  if (done.length === 0 && !hasActedInside) return true;

  const { asksOthers, acts } = otherWayOf(view, divergence);

  return asksOthers || !(acts || hasActedInside);
}

/** The run goes back to one step at a time. Another, on a branch that has since joined this one, may be left. */
export function nextReturn(view: StepView): RuntimeEvent | undefined {
  const entry = entriesOnTheWay(view).find((each) => {
    const { diverges } = view.dataOf(each);

    return diverges && isWorthReturning(view, { entry: each, ...diverges });
  });

  return entry && { type: 'went-back', stepIndex: entry.stepIndex };
}

/**
 * Holds an effect to the automatic conditions and the answers on its way. `agrees` are the values that it must agree on with one of
 * them. `returnTo` is one that would send it past more people, for a value that the run has itself changed.
 */
export async function reconcile(
  context: StepContext,
  intent: Intent,
): Promise<{ agrees: Reading[]; returnTo?: Entry }> {
  const conditions = latestVisits(entriesOnTheWay(context)).filter(
    ({ context: { option, completedBy } }) => option !== undefined && completedBy === undefined,
  );
  const agrees = atOddsWithAnswers(context);
  if (conditions.length === 0) return { agrees };

  const { basis } = context;
  const used = new Map<string, Reading[]>();
  for (const reading of basis) append(used, keyOf(reading), reading);

  const usedColumns = new Set(basis.map(({ collection, field }) => `${collection}\0${field}`));
  const handed =
    intent.type === 'call' && intent.record && context.isHandedRecord(intent)
      ? rowKeyOf(intent.record)
      : undefined;
  const sumsUpUsed = ({ from, collection, field }: Reading): boolean =>
    typeof from === 'number' &&
    context
      .dataOf({ stepIndex: from })
      .query?.figures?.some(
        (figure) => figure.name === field && usedColumns.has(`${collection}\0${figure.field}`),
      ) === true;

  for (const entry of conditions) {
    const { basis: seen = [], asOf } = context.dataOf(entry);
    let isChangedByRun = false;

    for (const [at, expected] of context.expected(seen, { ...entry, asOf }).entries()) {
      const own = used.get(keyOf(expected));
      const atOdds = own?.filter((each) => !hasValue(each, expected.value)) ?? [];
      const isUsedUnseen =
        (expected.from === undefined && rowKeyOf(expected) === handed) || sumsUpUsed(expected);

      if (atOdds.length > 0) agrees.push(...atOdds, expected);
      else if (isUsedUnseen) agrees.push(expected);
      isChangedByRun ||= (own !== undefined || isUsedUnseen) && expected !== seen[at];
    }

    if (isChangedByRun && (await wouldAskMore(context, entry))) return { agrees, returnTo: entry };
  }

  return { agrees };
}

/** A run often changes the very value that a condition tested. That matters only if it leads here past other people. */
async function wouldAskMore(view: StepView, entry: Entry): Promise<boolean> {
  const option = optionOf((await decideAgain(view, view.situation, entry, true)).decision);
  if (option === undefined || option === entry.context.option) return false;

  const here = [view.entry, ...openersOf(view.open.run, view.entry)].find(
    ({ frame }) => frame === entry.frame,
  );
  const { asksOthers, steps } = otherWayOf(view, { entry, option });

  return asksOthers && steps.some(({ id }) => id === here?.stepName);
}
