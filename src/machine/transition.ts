import { CountersignError } from '../errors.ts';
import { accepts } from './accepts.ts';
import { apply } from './apply.ts';
import type { Consequence, RunEvent } from './event.ts';
import { enter, withdraw } from './history.ts';
import { firstStepId } from './moves.ts';
import {
  currentEntry,
  cursorsOf,
  type Entry,
  entryAt,
  hasEnded,
  isIn,
  type Plan,
  type Progress,
  RUNNABLE,
  WITH_A_PERSON,
} from './run.ts';

export interface Transition {
  progress: Progress;
  effects: Consequence[];
}

export function begin(plan: Plan, now: number): Progress {
  return enter({ state: 'queued', history: [] }, undefined, { stepName: firstStepId(plan) }, now);
}

/**
 * Takes a parked run from the first step of another version. All that it has done is set aside, and so counts again
 * wherever the same step would ask or do the same. What the `spent` entries were told does not.
 */
export function beginAnew(
  plan: Plan,
  before: Progress,
  from: number,
  spent: Entry[],
  now: number,
): Transition {
  const history = before.history.map((entry) => ({ version: from, ...entry }));
  const standing = history.filter(({ cancelled, revised }) => !cancelled && !revised);
  const isSpent = (entry: Entry): boolean => spent.some(({ stepIndex }) => stepIndex === entry.stepIndex);
  const setAside = withdraw(withdraw({ state: 'queued', history }, standing, true), standing.filter(isSpent));

  return {
    progress: enter(setAside, undefined, { stepName: firstStepId(plan) }, now),
    effects: [{ type: 'enqueue' }],
  };
}

export function isWaiting(entry: Entry): boolean {
  return isIn([...WITH_A_PERSON, 'paused'], entry);
}

export function transition(plan: Plan, before: Progress, event: RunEvent, now: number): Transition {
  if (!accepts(before, event.type, event.at)) {
    throw new CountersignError('step_not_waiting', 'The run is no longer at a point where this can be done.');
  }

  const entry = event.at === undefined ? currentEntry(before) : entryAt(before, event.at);
  const moved = apply(plan, before, entry, event, now);
  const effects: Consequence[] =
    event.type === 'fell-due' ? [{ type: 'report-overdue', stepIndex: entry.stepIndex }] : [];
  if (hasEnded(moved)) return { progress: moved, effects };
  // Nobody retries a request: whoever still wants it asks again.
  if (plan.request && isIn(['failed', 'unknown'], currentEntry(moved)))
    return { progress: { ...moved, state: 'aborted' }, effects };

  for (const waiting of cursorsOf(moved).filter(isWaiting)) {
    const { stepIndex, phase } = waiting;
    const until = event.type === 'paused' ? event.until : undefined;
    if (before.history[stepIndex]?.phase !== phase)
      effects.push({ type: 'park', stepIndex, since: now, until });
  }

  if (!isIn(RUNNABLE, currentEntry(moved))) return { progress: { ...moved, state: 'parked' }, effects };
  if (before.state !== 'parked') return { progress: moved, effects };

  return { progress: { ...moved, state: 'queued' }, effects: [...effects, { type: 'enqueue' }] };
}
