import { isDeepStrictEqual } from 'node:util';
import { titleOf } from '../../definition/graph.ts';
import { ALREADY_DONE, type Question } from '../../machine/question.ts';
import { areSiblings, type Entry, stands } from '../../machine/run.ts';
import type { Asking, Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';
import type { StepView } from '../step-view.ts';

const SKIP = 'Skip';
const REPEAT = 'Repeat';
const WHAT_NOW =
  'This step was done before the run was revised, and that still stands. ' +
  'Skip goes on without doing it again. Repeat does it a second time, once it has been approved anew.';

function otherVisits(view: StepView): Entry[] {
  return view
    .entriesAt(view.situation.index.visitsOf(view.entry))
    .filter(({ stepIndex }) => stepIndex !== view.entry.stepIndex);
}

/** The entry that was set aside when values changed, and whose place the view's entry takes. */
export function formerVisitOf(view: StepView): Entry | undefined {
  const { replaces } = view.stored;
  const visits = otherVisits(view).filter(({ returnTo }) => returnTo === undefined);
  if (replaces !== undefined) return view.open.run.history[replaces];
  if (view.entry.item || view.entry.returnTo !== undefined) return undefined;

  const replaced = new Set(visits.map((visit) => view.dataOf(visit).replaces));

  return visits.find(({ isSetAside, stepIndex }) => isSetAside && !replaced.has(stepIndex));
}

/** Where the entry's question was last put: at its former visit, or at a renewal of that. */
export function lastAskingOf(view: StepView): Entry | undefined {
  const first = view.entry.renews ?? formerVisitOf(view)?.stepIndex;

  return (
    otherVisits(view).findLast(
      (visit) =>
        first !== undefined && (visit.renews ?? visit.stepIndex) === first && view.dataOf(visit).question,
    ) ?? (first === undefined ? undefined : view.open.run.history[first])
  );
}

/** Whether the entry asked the very same, of the same people and about the same values. */
export function hasAskedTheSame(view: StepView, former: Entry, { question, shown }: Asking): boolean {
  const earlier = view.dataOf(former);
  const wording = (asked?: Question): string =>
    JSON.stringify({
      ...asked,
      suggested: undefined,
      ...(!shown && { title: undefined, prompt: undefined }),
    });
  const expected = earlier.shown && view.expected(earlier.shown, { ...former, asOf: earlier.shownAsOf });

  return wording(earlier.question) === wording(question) && isDeepStrictEqual(expected, shown);
}

/** The entry whose effect this visit would make a second time. One more lap of the author's loop is not that. */
function performanceOf(view: StepView): Entry | undefined {
  const { entry, open } = view;
  const performed = otherVisits(view).filter((visit) => view.dataOf(visit).performed);
  const accounted = new Set([entry.repeats, ...performed.map(({ repeats }) => repeats)]);

  for (const visit of performed) {
    if (stands(visit) && !areSiblings(open.run, visit, entry))
      accounted.add(view.dataOf(visit).sameAs ?? visit.stepIndex);
  }

  return performed.find(
    (visit) => view.dataOf(visit).sameAs === undefined && !accounted.has(visit.stepIndex),
  );
}

/** What becomes of a step whose effect has happened: it is skipped or, after a Revise, a person is asked. */
export function decideIfDone(context: StepContext): Decision | undefined {
  const done = context.entry.repeats === undefined ? performanceOf(context) : undefined;
  if (!done) return undefined;

  const isAnswered = context.question?.options?.includes(SKIP) === true;
  if (isAnswered && context.answer?.answer === REPEAT)
    return { kind: 'done', event: { type: 'repeat-chosen', stepIndex: done.stepIndex } };

  const { sources, votes } = context.dataOf(done);
  context.drawOn(sources);
  if (isAnswered || stands(done) || done.isSetAside)
    return { kind: 'done', data: { performed: true, sameAs: done.stepIndex, votes } };

  const title = `"${titleOf(context.step)}" has been done already`;

  return {
    kind: 'ask',
    reason: ALREADY_DONE,
    question: { kind: 'choice', title, prompt: WHAT_NOW, options: [SKIP, REPEAT] },
  };
}

/** Names the execution of the entry's effect. One that another visit has left in doubt is still the same. */
export function occurrenceOf(view: StepView): number {
  const { occurrence } = view.entry;
  const inDoubt = otherVisits(view).find(({ context }) => context.isInDoubt);
  const isSettled = otherVisits(view).some(
    (visit) =>
      visit.stepIndex > (inDoubt?.stepIndex ?? Infinity) && view.dataOf(visit).performed && stands(visit),
  );

  return inDoubt && !isSettled ? Math.min(inDoubt.occurrence, occurrence) : occurrence;
}
