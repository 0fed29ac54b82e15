import { wayAfterFailure } from '../../definition/asides.ts';
import { titleOf } from '../../definition/graph.ts';
import { append } from '../../machine/ledger.ts';
import { ALREADY_DONE, APPROVAL_LAPSED, type Question } from '../../machine/question.ts';
import { hasValue, keyOf, type Reading } from '../../machine/readings.ts';
import { areSiblings, type Entry, stands, stepOf } from '../../machine/run.ts';
import type { Asked } from '../../machine/step-data.ts';
import type { Asking, Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';
import type { StepView } from '../step-view.ts';
import { bypassedEffect, isOnSameTerms, nowAsksOthers } from './moved.ts';

const SKIP = 'Skip';
const REPEAT = 'Repeat';
const WHAT_NOW =
  'This step was done before the run was revised, and that still stands. ' +
  'Skip goes on without doing it again. Repeat does it a second time, once it has been approved anew.';

function whatNowAfterMove(title: string): string {
  return (
    `It was done before the run was moved to this version, which does not pass it and has "${title}" next. ` +
    `If that does the same job, Skip goes on without it. Repeat does "${title}" too, once it has been approved anew.`
  );
}

function otherVisits(view: StepView): Entry[] {
  return view
    .entriesAt(view.situation.index.visitsOf(view.entry))
    .filter(({ stepIndex }) => stepIndex !== view.entry.stepIndex);
}

/** The entry that was set aside when values changed, and whose place the view's entry takes. */
export function formerVisitOf(view: StepView): Entry | undefined {
  const { replaces } = view.stored;
  const { plan, run } = view.open;
  const visits = otherVisits(view).filter(
    (visit) => visit.returnTo === undefined && stepOf(plan, run, visit).type === view.step.type,
  );
  if (replaces !== undefined) return view.open.run.history[replaces];
  if (view.entry.item || view.entry.returnTo !== undefined) return undefined;

  const replaced = new Set(visits.map((visit) => view.dataOf(visit).replaces));

  // One that was set aside before it was taken up has no data, and stands for no visit of its own.
  const open = visits.filter(
    ({ isSetAside, stepIndex }) =>
      isSetAside && !replaced.has(stepIndex) && stepIndex in view.open.data.steps,
  );

  return open.findLast(({ occurrence }) => occurrence === view.entry.occurrence) ?? open[0];
}

/** Where the entry's question was last put: at a visit whose place it takes, or at a renewal of one. */
export function lastAskingOf(view: StepView): Entry | undefined {
  const places = new Set<number>();
  let at = view.entry.renews ?? formerVisitOf(view)?.stepIndex;

  for (; at !== undefined; at = view.dataOf({ stepIndex: at }).replaces) places.add(at);

  const renewals = otherVisits(view).filter(
    ({ renews = -1, phase, cancelled, isSetAside }) =>
      places.has(renews) && phase === 'closed' && (!cancelled || isSetAside),
  );

  const last = [...view.entriesAt([...places]), ...renewals]
    .sort((one, other) => askedAt(view, one) - askedAt(view, other) || one.stepIndex - other.stepIndex)
    .findLast((visit) => view.dataOf(visit).question);
  const twins = last?.context.completedBy === undefined && last?.renews !== undefined ? renewals : [];
  const votesAt = (entry: Entry): number => view.dataOf(entry).votes?.length ?? 0;

  // Where several branches have put it again, people may have voted on any of them.
  return (
    twins
      .filter(({ renews, context }) => renews === last?.renews && context.completedBy === undefined)
      .sort((one, other) => votesAt(one) - votesAt(other))
      .at(-1) ?? last
  );
}

/** A step that was skipped has only the consent of an earlier entry, and is no newer than that unless values have changed. */
function askedAt(view: StepView, entry: Entry): number {
  const { sameAs, outdated, agreedAt = entry.stepIndex } = view.dataOf(entry);

  return sameAs === undefined || outdated?.changed ? entry.stepIndex : agreedAt;
}

/** Where the step's own question or that rule's was put, if the one at that entry is a later rule's and followed it. */
export function askingBefore(view: StepView, asked: Entry, rule: string | undefined): Entry | undefined {
  const { follows = [] } = view.dataOf(asked).question ?? {};

  return view.entriesAt(follows).find((entry) => view.dataOf(entry).question?.rule === rule);
}

/** Approvals from before this entry went into an effect that has happened, or may have. Going back does not undo that. */
export function spentBefore(view: StepView): number {
  return Math.max(...[view.entry, ...otherVisits(view)].map(({ approvedSince = 0 }) => approvedSince));
}

/** Whether the entry asked the very same, of the same people and about the same values. */
export function hasAskedTheSame(view: StepView, former: Entry, { question, shown }: Asking): boolean {
  const earlier = view.dataOf(former);
  const wording = (asked?: Question): string =>
    JSON.stringify({
      ...asked,
      suggested: undefined,
      follows: undefined,
      ...(!shown && { title: undefined, prompt: undefined }),
    });
  const expected = earlier.shown && view.expected(earlier.shown, { ...former, asOf: earlier.shownAsOf });

  return (
    isOnSameTerms(view, former) &&
    wording(earlier.question) === wording(question) &&
    areTheSame(expected, shown)
  );
}

/** A query that is made once more goes under another `stepIndex`. */
function areTheSame(earlier: Reading[] = [], later: Reading[] = []): boolean {
  const nameOf = (reading: Reading): string =>
    keyOf({ ...reading, from: reading.from === undefined ? undefined : 0 });
  const byName = new Map<string, Reading[]>();
  for (const reading of earlier) append(byName, nameOf(reading), reading);

  return (
    new Set(later.map(nameOf)).size === byName.size &&
    later.every((reading) => byName.get(nameOf(reading))?.some((each) => hasValue(each, reading.value)))
  );
}

/** The entry whose effect this visit would make a second time. One more lap of the author's loop is not that. */
function performanceOf(view: StepView): Entry | undefined {
  const { entry, open } = view;
  const performed = otherVisits(view).filter((visit) => view.dataOf(visit).performed);
  // Where two branches have each chosen to repeat it, it is repeated once.
  if (entry.repeats !== undefined) return performed.find(({ repeats }) => repeats === entry.repeats);

  const accounted = new Set(performed.map(({ repeats }) => repeats));

  for (const visit of performed) {
    if (stands(visit) && !areSiblings(open.run, visit, entry))
      accounted.add(view.dataOf(visit).sameAs ?? visit.stepIndex);
  }

  return performed.find(
    (visit) => view.dataOf(visit).sameAs === undefined && !accounted.has(visit.stepIndex),
  );
}

/** What people last agreed to at a step that is done. It goes on binding the effects after it, though it is skipped. */
function consentTo(view: StepView, done: Entry): Asked {
  const agreed = otherVisits(view).findLast(
    (visit) => visit.stepIndex >= done.stepIndex && visit.done && view.dataOf(visit).shown,
  );
  const { question, shown, shownAsOf, votes, outdated, agreedAt } = view.dataOf(agreed ?? done);

  return agreed
    ? { question, shown, shownAsOf, votes, outdated, agreedAt: agreedAt ?? agreed.stepIndex }
    : { votes };
}

/** What becomes of a step whose effect has happened: it is skipped or, after a Revise, a person is asked. */
export function decideIfDone(context: StepContext): Decision | undefined {
  const own = performanceOf(context);
  const done = own ?? (context.entry.repeats === undefined ? bypassedEffect(context) : undefined);
  if (!done) return undefined;

  const isAnswered = context.question?.options?.includes(SKIP) === true;
  if (isAnswered && context.answer?.answer === REPEAT)
    return { kind: 'done', event: { type: 'repeat-chosen', stepIndex: done.stepIndex } };

  context.drawOn(context.dataOf(done).sources);
  if (isAnswered || (own && (stands(done) || done.isSetAside))) {
    const consent = nowAsksOthers(context, done)
      ? { ...consentTo(context, done), agreedAt: done.stepIndex, outdated: { reason: APPROVAL_LAPSED } }
      : consentTo(context, done);

    return { kind: 'done', data: { ...consent, performed: true, sameAs: done.stepIndex } };
  }

  const title = `"${titleOf(stepOf(context.open.plan, context.open.run, done))}" has been done already`;
  const prompt = own ? WHAT_NOW : whatNowAfterMove(titleOf(context.step));

  return {
    kind: 'ask',
    reason: ALREADY_DONE,
    question: { kind: 'choice', title, prompt, options: [SKIP, REPEAT] },
  };
}

/** A step that failed keeps to its `onError` when it is taken again, once something has been done along that way. */
export function decideIfFailed(view: StepView): Decision | undefined {
  const former = formerVisitOf(view);
  const error = former?.done ? former.context.error : undefined;
  if (!former || error === undefined) return undefined;

  const hasGoneOn = view.open.run.history
    .slice(former.stepIndex)
    .some((entry) => entry.isSetAside && view.dataOf(entry).performed);

  if (!hasGoneOn) return undefined;

  const { result, sources } = view.dataOf(former);
  view.drawOn(sources);

  const { isUnmet } = former.context;
  const leadsTo = wayAfterFailure(view.step, isUnmet);

  return { kind: 'done', event: { type: 'failed', error, leadsTo, isUnmet }, data: { result } };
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
