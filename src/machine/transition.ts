import { dueMs } from '../definition/graph.ts';
import type { Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { type Answerer, type Effect, PHASES_BY_EVENT, type RunEvent } from './event.ts';
import {
  amend,
  askAgain,
  complete,
  enter,
  fail,
  firstStepId,
  goOn,
  goTo,
  MAX_STEPS_PER_RUN,
  revise,
  stopLoop,
} from './moves.ts';
import {
  currentEntry,
  type EntryContext,
  hasEnded,
  type Phase,
  type Plan,
  type Progress,
  stands,
  stepOf,
} from './run.ts';

export interface Transition {
  progress: Progress;
  effects: Effect[];
}

const PARKED: Phase[] = ['asking', 'go-ahead', 'failed', 'unknown'];

const OUTCOME_UNKNOWN =
  'Outcome unknown: this step was interrupted, and its change may or may not have happened. ' +
  'A person must check, then mark it done, retry it or abort the run.';

export function begin(plan: Plan, now: number): Progress {
  return enter({ state: 'pending', history: [] }, { stepName: firstStepId(plan), frame: undefined }, now);
}

export function accepts(progress: Progress, type: RunEvent['type']): boolean {
  return !hasEnded(progress) && PHASES_BY_EVENT[type].includes(currentEntry(progress).phase);
}

export function canRevise(plan: Plan, progress: Progress, stepIndex: number): boolean {
  const entry = progress.history[stepIndex];
  if (!entry || !stands(entry) || !accepts(progress, 'revised')) return false;

  return stepOf(plan, progress, entry).type !== 'sub-workflow';
}

export function transition(plan: Plan, before: Progress, event: RunEvent, now: number): Transition {
  if (!accepts(before, event.type)) {
    throw new CountersignError('step_not_waiting', 'The run is no longer at a point where this can be done.');
  }

  const step = stepOf(plan, before, currentEntry(before));
  const moved = apply(plan, before, step, event, now);
  const effects: Effect[] = event.type === 'fell-due' ? [{ type: 'report-overdue' }] : [];
  if (hasEnded(moved)) return { progress: moved, effects };

  const entry = currentEntry(moved);
  if (!PARKED.includes(entry.phase)) {
    if (before.state !== 'started') return { progress: moved, effects };

    return { progress: { ...moved, state: 'pending' }, effects: [...effects, { type: 'enqueue' }] };
  }

  const staysParked = event.type === 'fell-due' && moved.history.length === before.history.length;
  if (!staysParked) effects.push({ type: 'park', dueAt: dueAtOf(plan, moved, now) });

  return { progress: { ...moved, state: 'started' }, effects };
}

function dueAtOf(plan: Plan, progress: Progress, now: number): number | undefined {
  const { due } = stepOf(plan, progress, currentEntry(progress));

  return due !== undefined && accepts(progress, 'fell-due') ? now + dueMs(due) : undefined;
}

function apply(plan: Plan, progress: Progress, step: Step, event: RunEvent, now: number): Progress {
  const entry = currentEntry(progress);

  switch (event.type) {
    case 'completed':
      return complete(plan, amend(progress, {}, { selectedOption: event.answer }), now);
    case 'asked':
      return ask(progress, step, event.reason, now);
    case 'began-effect':
      return amend(progress, { phase: 'performing' });
    case 'went-stale':
      return event.askAgain ? askAgain(progress, now, 'values-changed') : amend(progress, { phase: 'ready' });
    case 'failed':
      return fail(progress, event.error);
    case 'interrupted':
      return amend(progress, { phase: 'unknown' }, { error: OUTCOME_UNKNOWN, ...reason('outcome-unknown') });
    case 'answered':
      if (entry.phase === 'go-ahead') return goOn(plan, amend(progress, {}, signedBy(event.by)), now);

      return amend(
        progress,
        { phase: 'answered' },
        { ...signedBy(event.by), ...escalation(step, 'escalated') },
      );
    case 'declined':
      return turnAside(amend(progress, {}, { ...signedBy(event.by), declined: true }), step.onDecline, now);
    case 'fell-due': {
      const overdue = amend(progress, {}, { overdue: true });

      return step.onOverdue === undefined ? overdue : goTo(overdue, step.onOverdue, now);
    }
    case 'retried':
      return retry(progress, event.askAgain, now);
    case 'marked-done':
      return complete(plan, amend(progress, {}, { ...signedBy(event.by), error: undefined }), now);
    case 'revised': {
      const target = progress.history[event.stepIndex];
      if (!target || !canRevise(plan, progress, event.stepIndex)) {
        throw new CountersignError('conflict', 'Only a completed step that still stands can be revised.');
      }

      return revise(progress, target, now);
    }
    case 'aborted':
      return { ...progress, state: 'aborted' };
  }
}

function ask(progress: Progress, step: Step, why: string | undefined, now: number): Progress {
  const wasAnswered = currentEntry(progress).context.completedBy !== undefined;
  const fresh = wasAnswered ? askAgain(progress, now) : progress;
  const entry = currentEntry(fresh);
  if (entry.phase === 'failed') return fresh;

  const context = { ...reason(why ?? entry.context.awaitingInputReason), ...escalation(step, 'escalating') };

  return amend(fresh, { phase: 'asking' }, context);
}

function retry(progress: Progress, needsNewAnswer: boolean, now: number): Progress {
  const entry = currentEntry(progress);
  const cleared = { error: undefined, ...reason(undefined) };

  if (entry.phase === 'unknown') return amend(progress, { phase: 'repeating' }, cleared);
  if (entry.stepIndex >= MAX_STEPS_PER_RUN) return stopLoop(progress);
  if (needsNewAnswer) return askAgain(progress, now);

  return amend(progress, { phase: entry.context.completedBy === undefined ? 'ready' : 'answered' }, cleared);
}

function turnAside(progress: Progress, stepName: string | undefined, now: number): Progress {
  return stepName === undefined ? { ...progress, state: 'aborted' } : goTo(progress, stepName, now);
}

function reason(awaitingInputReason: string | undefined): EntryContext {
  return { awaitingInputReason };
}

function escalation(step: Step, escalationState: EntryContext['escalationState']): EntryContext {
  return step.type === 'escalation' ? { escalationState } : {};
}

function signedBy({ userId, isAssistant }: Answerer): EntryContext {
  return {
    manuallyCompleted: true,
    completedBy: userId,
    answeredByAssistant: isAssistant || undefined,
    awaitingInputReason: undefined,
  };
}
