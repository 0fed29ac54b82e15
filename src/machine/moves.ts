import { nextStepId } from '../definition/graph.ts';
import { amend, enter, enterNextItem, fail, withdraw } from './history.ts';
import {
  childPlanOf,
  cursorsOf,
  type Entry,
  entryAt,
  openersOf,
  type Plan,
  type Progress,
  planOf,
  stepOf,
} from './run.ts';

function successorOf(plan: Plan, progress: Progress, entry: Entry): string | undefined {
  const { workflow } = planOf(plan, progress, entry);

  return nextStepId(workflow, stepOf(plan, progress, entry), entry.context.option);
}

/** Closes the entry and enters `stepName` beside it. A branch that reaches its join ends there instead. */
export function goTo(plan: Plan, progress: Progress, at: number, stepName: string, now: number): Progress {
  const entry = entryAt(progress, at);
  const closed = amend(progress, at, { phase: 'closed', done: true });
  const forker = entry.fork === undefined ? undefined : entryAt(progress, entry.fork);
  const joins = forker && forker.frame === entry.frame && successorOf(plan, progress, forker) === stepName;

  return joins ? joinIfLast(plan, closed, forker.stepIndex, now) : enter(closed, entry, { stepName }, now);
}

function joinIfLast(plan: Plan, progress: Progress, fork: number, now: number): Progress {
  return cursorsOf(progress).some((entry) => entry.fork === fork)
    ? progress
    : leave(plan, progress, fork, now);
}

export function goOn(plan: Plan, progress: Progress, at: number, now: number): Progress {
  const next = successorOf(plan, progress, entryAt(progress, at));
  if (next === undefined)
    return fail(progress, at, 'This step leads nowhere: the workflow needs an end step.');

  return goTo(plan, progress, at, next, now);
}

function leave(plan: Plan, progress: Progress, at: number, now: number): Progress {
  const { automaticCompletion } = stepOf(plan, progress, entryAt(progress, at));

  return automaticCompletion === false
    ? amend(progress, at, { phase: 'go-ahead', done: true })
    : goOn(plan, progress, at, now);
}

/** The step has been performed. */
export function complete(plan: Plan, progress: Progress, at: number, now: number): Progress {
  const entry = entryAt(progress, at);
  const { type } = stepOf(plan, progress, entry);

  if (entry.returnTo !== undefined) return comeBack(progress, entry, now);
  if (type === 'end') return end(plan, progress, entry, now);
  if (type === 'sub-workflow' && !entry.closesSubWorkflow) return openSubWorkflow(plan, progress, at, now);

  return leave(plan, progress, at, now);
}

export function fork(plan: Plan, progress: Progress, at: number, branches: string[], now: number): Progress {
  const forker = entryAt(progress, at);
  const join = successorOf(plan, progress, forker);
  let forked = amend(progress, at, { phase: 'forked' });

  for (const stepName of branches.filter((each) => each !== join))
    forked = enter(forked, forker, { stepName, fork: at, thread: forked.history.length }, now);

  return joinIfLast(plan, forked, at, now);
}

export function openSubWorkflow(plan: Plan, progress: Progress, at: number, now: number): Progress {
  const child = childPlanOf(plan, progress, entryAt(progress, at));
  const opened = amend(progress, at, { phase: 'closed', done: true }, { opensWorkflow: true });

  return enter(opened, entryAt(opened, at), { stepName: firstStepId(child), frame: at }, now);
}

/** Ends the entry's own workflow, and withdraws whatever its other branches were doing. */
function end(plan: Plan, progress: Progress, entry: Entry, now: number): Progress {
  const { frame } = entry;
  const isInside = (other: Entry): boolean =>
    frame === undefined || openersOf(progress, other).some(({ stepIndex }) => stepIndex === frame);
  const ended = amend(progress, entry.stepIndex, { phase: 'closed' });
  const closed = withdraw(ended, cursorsOf(ended).filter(isInside));
  if (frame === undefined) return { ...closed, state: 'finished' };

  const opener = entryAt(progress, frame);
  if (opener.item !== undefined) return enterNextItem(closed, opener, opener.item, now);

  const { stepName, thread, fork } = opener;
  const marker = { stepName, frame: opener.frame, thread, fork, closesSubWorkflow: true };

  return leave(plan, enter(closed, entry, marker, now), closed.history.length, now);
}

export function firstStepId(plan: Plan): string {
  const [first] = plan.workflow.steps;
  if (!first) throw new Error('A workflow has at least one step');

  return first.id;
}

/** Enters the step of a withdrawn entry again, as the same visit. */
function redo(progress: Progress, entry: Entry, now: number, arrival?: Partial<Entry>): Progress {
  const { stepName, occurrence, item, returnTo, renews, repeats, approvedSince } = entry;

  return enter(
    progress,
    entry,
    { stepName, occurrence, item, returnTo, renews, repeats, approvedSince, ...arrival },
    now,
  );
}

/** An answer names a `stepIndex`, so a question that is asked again must get a new one. */
export function askAgain(
  progress: Progress,
  entry: Entry,
  now: number,
  arrival?: Partial<Entry>,
  isSetAside?: true,
): Progress {
  return redo(withdraw(progress, [entry], isSetAside), entry, now, arrival);
}

/** Sets the entry aside until the question of an earlier one has been answered once more. */
export function renew(progress: Progress, entry: Entry, earlier: Entry, now: number): Progress {
  const { stepName, frame, renews = earlier.stepIndex } = earlier;

  return enter(
    withdraw(progress, [entry], true),
    entry,
    { stepName, frame, renews, returnTo: entry.stepIndex },
    now,
  );
}

/** One answer serves every branch that has put the question again. */
function comeBack(progress: Progress, renewal: Entry, now: number): Progress {
  const answered = amend(progress, renewal.stepIndex, { phase: 'closed', done: true });
  const twins = cursorsOf(answered).filter(({ renews }) => renews !== undefined && renews === renewal.renews);

  return [renewal, ...twins].reduce(
    (moved, { returnTo, stepIndex }) => redo(moved, entryAt(moved, returnTo ?? stepIndex), now),
    withdraw(answered, twins),
  );
}

/** Whether `entry` is on the thread of `origin`, or on a branch that this thread began later. */
function descendsFrom(progress: Progress, entry: Entry, origin: Entry): boolean {
  if (entry.stepIndex < origin.stepIndex) return false;
  if (entry.thread === origin.thread) return true;

  return entry.fork !== undefined && descendsFrom(progress, entryAt(progress, entry.fork), origin);
}

/** A thread can go back only while it is still going: a branch that has joined the others cannot. */
export function canGoBackTo(progress: Progress, target: Entry): boolean {
  const cursors = cursorsOf(progress).filter((entry) => descendsFrom(progress, entry, target));

  return cursors.length > 0 && cursors.every(({ phase }) => phase !== 'unknown');
}

/** Withdraws all that followed from `target`, and enters its step again. */
export function goBackTo(
  progress: Progress,
  target: Entry,
  arrival: Partial<Entry>,
  now: number,
  isSetAside?: true,
): Progress {
  const follows = (entry: Entry): boolean => descendsFrom(progress, entry, target);
  // An answer that was given once more belongs with the entry that first asked for it.
  const placeOf = (entry: Entry): Entry =>
    entry.renews !== undefined && entry.phase === 'closed' ? entryAt(progress, entry.renews) : entry;
  const followers = progress.history.filter(
    (entry) => entry !== target && !entry.cancelled && follows(placeOf(entry)),
  );
  const last = progress.history.findLast((entry) => entry.thread === target.thread) ?? target;
  const { stepName, frame, item } = target;

  return enter(withdraw(progress, followers, isSetAside), last, { stepName, frame, item, ...arrival }, now);
}

/** Takes the run's steps again from `target`, or from its fork if its branch has joined the others. */
export function replayFrom(progress: Progress, target: Entry, isAfresh: boolean, now: number): Progress {
  let start = target;
  while (start.fork !== undefined && !canGoBackTo(progress, start)) start = entryAt(progress, start.fork);

  const replayed = withdraw(goBackTo(progress, start, {}, now, true), [start], true);

  return isAfresh ? amend(replayed, target.stepIndex, { isSetAside: undefined }) : replayed;
}
