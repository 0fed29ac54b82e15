// A run that is moved takes the new version from its first step, among the entries that the old one has left.
import { isDeepStrictEqual } from 'node:util';
import { alwaysAsks, modeOf, stepsAfter, stepsFrom } from '../../definition/graph.ts';
import type { Step } from '../../definition/workflow.ts';
import { cursorsOf, type Entry, openersOf, planOf, stepOf } from '../../machine/run.ts';
import type { Moment, StepView } from '../step-view.ts';

function stepAt({ open }: StepView, entry: Entry): Step {
  return stepOf(open.plan, open.run, entry);
}

/** All that decides who is asked what, beside the question itself. */
function termsOf({ type, title, prompt, otherPerson, assistantMayAnswer, escalate }: Step): unknown[] {
  return [type, title, prompt, otherPerson, assistantMayAnswer, escalate];
}

/** Whether an answer that was given at that entry may count for the view's step. */
export function isOnSameTerms(view: StepView, asked: Entry): boolean {
  return asked.version === undefined || isDeepStrictEqual(termsOf(stepAt(view, asked)), termsOf(view.step));
}

/** Whether the step, which was done at that entry, would now be put to people to whom it was not put then. */
export function nowAsksOthers(view: StepView, done: Entry): boolean {
  const { step } = view;
  const askers = (each: Step): unknown[] => [modeOf(each), each.approval, each.otherPerson];

  return (
    done.version !== undefined &&
    alwaysAsks(step) &&
    !isDeepStrictEqual(askers(stepAt(view, done)), askers(step))
  );
}

/** The effects of earlier versions that no step of this one has taken for its own yet. */
function unclaimedEffects(view: StepView): Entry[] {
  const { history } = view.open.run;
  if (history[0]?.version === undefined) return [];

  const claimed = new Set(
    history.flatMap((entry) => (entry.cancelled ? [] : (view.dataOf(entry).sameAs ?? []))),
  );

  return history.filter((entry) => {
    const { performed, sameAs } = view.dataOf(entry);

    return entry.version !== undefined && performed && sameAs === undefined && !claimed.has(entry.stepIndex);
  });
}

/** The two entries, or the sub-workflow steps around them, at the first level where their steps differ. */
function parting({ open: { run } }: StepView, one: Entry, other: Entry): [Entry, Entry] | undefined {
  const [first = [], second = []] = [one, other].map((entry) => [entry, ...openersOf(run, entry)].reverse());
  const level = first.findIndex(({ stepName }, at) => stepName !== second[at]?.stepName);
  const [left, right] = [first[level], second[level]];

  return left && right && [left, right];
}

/** Whether some thread of the run may still come to the step at which that entry stood. */
function isAhead(view: StepView, past: Entry): boolean {
  const { plan, run } = view.open;

  return cursorsOf(run).some((cursor) => {
    const [here, there] = parting(view, cursor, past) ?? [];
    if (!here || !there) return true;

    const onward = stepsFrom(planOf(plan, run, here).workflow, [here.stepName]);

    return cursor.phase !== 'forked' && onward.some(({ id }) => id === there.stepName);
  });
}

/** A step that the old version did not have is to see the data as it was before the effects that now follow it. */
export function momentBeforeEffectsAhead(view: StepView): Moment | undefined {
  const done = unclaimedEffects(view).find((entry) => isAhead(view, entry));

  return done && { stepIndex: done.stepIndex, asOf: view.dataOf(done).asOf };
}

function jobOf({ type }: Step): string {
  return type === 'update-data' ? 'change' : type;
}

/**
 * An effect of the same sort that the run has had, and that this version does not pass. The view's step may be that
 * one under another name, or take its place, unless the old version had the two follow each other.
 */
export function bypassedEffect(view: StepView): Entry | undefined {
  const { plan, run } = view.open;

  return unclaimedEffects(view).find((done) => {
    const [then, now] = parting(view, done, view.entry) ?? [];
    if (!then || !now || jobOf(stepAt(view, done)) !== jobOf(view.step) || isAhead(view, done)) return false;

    return stepsAfter(planOf(plan, run, then).workflow, stepAt(view, then)).every(
      ({ id }) => id !== now.stepName,
    );
  });
}
