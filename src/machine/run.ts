import type { Step, Workflow } from '../definition/workflow.ts';

export const RUN_STATES = ['pending', 'loading', 'started', 'finished', 'aborted'] as const;
export const RUN_STATUSES = ['running', 'waiting', 'failed', 'finished', 'aborted'] as const;

export type RunState = (typeof RUN_STATES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];

/** A published version with the versions that its `sub-workflow` steps are pinned to, by step id. */
export interface Plan {
  workflowId: string;
  version: number;
  workflow: Workflow;
  /** The release of Countersign that published it. */
  writtenBy: string;
  children: Map<string, Plan>;
}

export type Phase =
  /** A runtime has work to do. `performing`: an outside effect may be under way. */
  | 'ready'
  | 'answered'
  | 'performing'
  | 'repeating'
  /** A person has. `unknown`: an effect was cut off, and may or may not have happened. */
  | 'asking'
  | 'go-ahead'
  | 'failed'
  | 'unknown'
  /** Nobody has. */
  | 'closed';

export interface EntryContext {
  manuallyCompleted?: boolean;
  completedBy?: number;
  answeredByAssistant?: boolean;
  selectedOption?: string;
  declined?: boolean;
  overdue?: boolean;
  error?: string;
  escalationState?: 'escalating' | 'escalated';
  awaitingInputReason?: string;
  childrenWorkflowId?: string;
  subWorkflowVersion?: number;
}

export interface Entry {
  stepName: string;
  stepIndex: number;
  /** Names one visit to a step. It survives retries and repeated questions, so its effect has one receipt. */
  occurrence: number;
  /** The `stepIndex` of the `sub-workflow` step that this entry runs inside. */
  frame?: number;
  closesSubWorkflow?: boolean;
  phase: Phase;
  done: boolean;
  context: EntryContext;
  revised?: boolean;
  cancelled?: boolean;
  originalStepIndex?: number;
  enteredAt: number;
}

/** The part of a run that the machine decides on. It holds no record values. */
export interface Progress {
  state: RunState;
  history: Entry[];
}

export function entryAt(progress: Progress, stepIndex: number): Entry {
  const entry = progress.history[stepIndex];
  if (!entry) throw new Error(`The run has no entry ${stepIndex}`);

  return entry;
}

export function currentEntry(progress: Progress): Entry {
  return entryAt(progress, progress.history.length - 1);
}

export function planOf(root: Plan, progress: Progress, frame: number | undefined): Plan {
  if (frame === undefined) return root;

  const opener = entryAt(progress, frame);
  const child = planOf(root, progress, opener.frame).children.get(opener.stepName);
  if (!child) throw new Error(`Step "${opener.stepName}" has no pinned workflow`);

  return child;
}

export function stepOf(root: Plan, progress: Progress, entry: Entry): Step {
  const step = planOf(root, progress, entry.frame).workflow.steps.find(({ id }) => id === entry.stepName);
  if (!step) throw new Error(`The workflow has no step "${entry.stepName}"`);

  return step;
}

export function hasEnded(progress: Pick<Progress, 'state'>): boolean {
  return progress.state === 'finished' || progress.state === 'aborted';
}

export function isRunning(progress: Pick<Progress, 'state'>): boolean {
  return progress.state === 'pending' || progress.state === 'loading';
}

export function statusOf(progress: Progress): RunStatus {
  if (progress.state === 'finished' || progress.state === 'aborted') return progress.state;
  if (progress.state !== 'started') return 'running';

  return currentEntry(progress).context.error === undefined ? 'waiting' : 'failed';
}

/** Whether what the entry found or chose still counts for later steps. */
export function stands(entry: Entry): boolean {
  return entry.done && !entry.revised && !entry.cancelled;
}
