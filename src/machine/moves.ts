import { nextStepId } from '../definition/graph.ts';
import {
  currentEntry,
  type Entry,
  type EntryContext,
  entryAt,
  type Plan,
  type Progress,
  planOf,
  stepOf,
} from './run.ts';

export const MAX_STEPS_PER_RUN = 1000;

export function amend(progress: Progress, change: Partial<Entry>, context: EntryContext = {}): Progress {
  const entry = currentEntry(progress);
  const amended = { ...entry, ...change, context: { ...entry.context, ...context } };

  return { ...progress, history: progress.history.with(-1, amended) };
}

export function fail(progress: Progress, error: string): Progress {
  return amend(progress, { phase: 'failed' }, { error });
}

type Arrival = Pick<Entry, 'stepName' | 'frame'> & Partial<Entry>;

export function enter(progress: Progress, arrival: Arrival, now: number): Progress {
  const stepIndex = progress.history.length;
  const entry: Entry = {
    stepIndex,
    occurrence: stepIndex,
    phase: 'ready',
    done: false,
    context: {},
    enteredAt: now,
    ...arrival,
  };
  const entered = { ...progress, history: [...progress.history, entry] };

  return stepIndex < MAX_STEPS_PER_RUN || entry.closesSubWorkflow ? entered : stopLoop(entered);
}

export function stopLoop(progress: Progress): Progress {
  return fail(progress, `The run was stopped after ${MAX_STEPS_PER_RUN} steps: the workflow seems to loop.`);
}

/** Closes the current entry and enters `stepName` beside it. */
export function goTo(progress: Progress, stepName: string, now: number): Progress {
  const { frame } = currentEntry(progress);

  return enter(amend(progress, { phase: 'closed', done: true }), { stepName, frame }, now);
}

export function goOn(plan: Plan, progress: Progress, now: number): Progress {
  const entry = currentEntry(progress);
  const { workflow } = planOf(plan, progress, entry.frame);
  const next = nextStepId(workflow, stepOf(plan, progress, entry), entry.context.selectedOption);

  if (next === undefined) return fail(progress, 'This step leads nowhere: the workflow needs an end step.');

  return goTo(progress, next, now);
}

/** The step has been performed. */
export function complete(plan: Plan, progress: Progress, now: number): Progress {
  const entry = currentEntry(progress);
  const step = stepOf(plan, progress, entry);

  if (step.type === 'end') return end(plan, progress, now);
  if (step.type === 'sub-workflow' && !entry.closesSubWorkflow) return openSubWorkflow(plan, progress, now);
  if (step.automaticCompletion === false) return amend(progress, { phase: 'go-ahead', done: true });

  return goOn(plan, progress, now);
}

function openSubWorkflow(plan: Plan, progress: Progress, now: number): Progress {
  const frame = currentEntry(progress).stepIndex;
  const child = planOf(plan, progress, frame);
  const context = { childrenWorkflowId: child.workflowId, subWorkflowVersion: child.version };
  const opened = amend(progress, { phase: 'closed', done: true }, context);

  return enter(opened, { stepName: firstStepId(child), frame }, now);
}

function end(plan: Plan, progress: Progress, now: number): Progress {
  const { frame } = currentEntry(progress);
  const closed = amend(progress, { phase: 'closed' });
  if (frame === undefined) return { ...closed, state: 'finished' };

  const opener = entryAt(progress, frame);
  const { childrenWorkflowId, subWorkflowVersion } = opener.context;
  const marker = {
    stepName: opener.stepName,
    frame: opener.frame,
    closesSubWorkflow: true,
    context: { childrenWorkflowId, subWorkflowVersion },
  };

  return complete(plan, enter(closed, marker, now), now);
}

export function firstStepId(plan: Plan): string {
  const [first] = plan.workflow.steps;
  if (!first) throw new Error('A workflow has at least one step');

  return first.id;
}

/** An answer names a `stepIndex`, so a question that is asked again must get a new one. */
export function askAgain(progress: Progress, now: number, reason?: string): Progress {
  const { stepName, frame, occurrence } = currentEntry(progress);
  const withdrawn = amend(progress, { phase: 'closed', cancelled: true });

  return enter(withdrawn, { stepName, frame, occurrence, context: { awaitingInputReason: reason } }, now);
}

export function revise(progress: Progress, target: Entry, now: number): Progress {
  const history = progress.history.map((entry): Entry => {
    if (entry.stepIndex < target.stepIndex) return entry;

    return { ...entry, phase: 'closed', ...(entry === target ? { revised: true } : { cancelled: true }) };
  });
  const { stepName, frame, originalStepIndex = target.stepIndex } = target;

  return enter({ ...progress, history }, { stepName, frame, originalStepIndex }, now);
}
