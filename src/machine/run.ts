import type { Step, Workflow } from '../definition/workflow.ts';
import type { Channel } from '../vocabulary.ts';

export const RUN_STATUSES = ['running', 'waiting', 'failed', 'finished', 'aborted'] as const;

/** `held`: a runtime is working on it. `parked`: it waits for a person, a time or an event. */
export type RunState = 'queued' | 'held' | 'parked' | 'finished' | 'aborted';
export type RunStatus = (typeof RUN_STATUSES)[number];

/** A published version with the versions that its `sub-workflow` steps are pinned to, by step id. */
export interface Plan {
  workflowId: string;
  version: number;
  workflow: Workflow;
  /** The release of Countersign that published it. */
  writtenBy: string;
  children: Map<string, Plan>;
  /** For a run that has been moved: by version, the plans that it has followed before. */
  earlier?: Map<number, Plan>;
  /** Set on the built-in plans, whose runs are approval requests: for a proposed change, or for an action. */
  request?: 'change' | 'action';
}

/** A runtime has work to do. `performing`: an outside effect may be under way. */
export const RUNNABLE = ['ready', 'answered', 'performing', 'repeating'] as const;
/** The thread waits for a person. `unknown`: an effect was cut off, and may or may not have happened. */
export const WITH_A_PERSON = ['asking', 'go-ahead', 'failed', 'unknown'] as const;

export type Phase =
  | (typeof RUNNABLE)[number]
  | (typeof WITH_A_PERSON)[number]
  /** The thread waits for a time or an event. */
  | 'paused'
  /** The thread waits for the branches that this entry began. */
  | 'forked'
  /** The thread has left this entry. */
  | 'closed';

export const PAUSES = ['time', 'event', 'retry'] as const;

export type Pause = (typeof PAUSES)[number];

export interface EntryContext {
  /** The user who answered or declined the step, or marked it done. */
  completedBy?: number;
  answeredVia?: { channel: Channel; client: string | null };
  answeredAt?: number;
  /** The answer of a condition. */
  option?: string;
  declined?: boolean;
  overdue?: boolean;
  error?: string;
  /** It was turned aside because its `require` was false. */
  isUnmet?: true;
  /** Its `escalate` has opened it to further people: those of this inbox, or else of its own. */
  escalatedTo?: { inbox?: string };
  /** The step has handed the run to another inbox. */
  escalates?: true;
  /** Why a person is needed, where the step itself does not say. */
  reason?: string;
  /** The entries that follow run inside the workflow that this step is pinned to. */
  opensWorkflow?: true;
  waitingFor?: Pause;
  isInDoubt?: true;
  /** The inbox that was asked to vote. Its teams can follow the run from then on. */
  askedInbox?: string;
  /** How often the step was tried again, by a person or by itself. */
  retries?: number;
}

export interface Entry {
  stepName: string;
  stepIndex: number;
  /** Names one visit to a step. It survives retries and repeated questions, so its effect has one receipt. */
  occurrence: number;
  /** The `stepIndex` of the `sub-workflow` step that this entry runs inside. */
  frame?: number;
  closesSubWorkflow?: boolean;
  /** Absent on the run's first thread. A branch's thread is named by the `stepIndex` of its first entry. */
  thread?: number;
  /** The `stepIndex` of the entry that began this entry's branch. */
  fork?: number;
  /** For a step that runs a workflow on each of several records: how many it has been through. */
  item?: number;
  /** This entry only asks again what an earlier one asked. Once confirmed, the entry named here is redone. */
  returnTo?: number;
  /** The entry whose question this one asks again. */
  renews?: number;
  /** It was withdrawn because values changed, and the entry that takes its place keeps what still holds of it. */
  isSetAside?: true;
  /** The entry whose effect a person has chosen to make a second time. */
  repeats?: number;
  /** Approvals from before this `stepIndex` have been spent, on an effect that is now to be made again. */
  approvedSince?: number;
  /** Set once the run has been moved on from the version to which this entry belongs. */
  version?: number;
  /** How many steps count toward the limit on loops, where that is not `stepIndex`. */
  turn?: number;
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

export function isIn(phases: readonly Phase[], { phase }: Entry): boolean {
  return phases.includes(phase);
}

/** A shorter history is quicker to look through than to remember. */
const LONG_HISTORY = 64;
const knownCursors = new WeakMap<Entry[], Entry[]>();

/** The last entry of each thread that is still going, oldest first. */
export function cursorsOf({ history }: Pick<Progress, 'history'>): Entry[] {
  const isOpen = ({ phase }: Entry): boolean => phase !== 'closed';
  if (history.length < LONG_HISTORY) return history.filter(isOpen);

  const cursors = knownCursors.get(history) ?? history.filter(isOpen);
  knownCursors.set(history, cursors);

  return cursors;
}

/** Adds the entry, or puts it in its earlier self's place. The cursors follow without a pass over the history. */
export function withEntry(progress: Progress, entry: Entry): Progress {
  const { stepIndex, phase } = entry;
  const history = progress.history.slice();
  history[stepIndex] = entry;
  if (history.length < LONG_HISTORY) return { ...progress, history };

  const cursors = cursorsOf(progress).filter((each) => each.stepIndex !== stepIndex);
  if (phase !== 'closed') cursors.push(entry);
  knownCursors.set(
    history,
    cursors.sort((one, other) => one.stepIndex - other.stepIndex),
  );

  return { ...progress, history };
}

/** An effect in flight is settled before anything else, and a thread that nobody need attend to comes last. */
const URGENCY: Phase[][] = [
  ['performing'],
  ['repeating'],
  ['ready', 'answered'],
  ['unknown'],
  ['failed'],
  ['asking', 'go-ahead'],
  ['paused'],
];

/** Where the run stands: the oldest of its most urgent cursors or, once all are closed, the step that ended it. */
export function currentEntry(progress: Progress): Entry {
  const cursors = cursorsOf(progress);
  // No other thread moves past an unknown outcome, so that the run cannot end and bury it.
  const isHeldUp = cursors.some(({ phase }) => phase === 'unknown');
  const candidates = isHeldUp ? cursors.filter((entry) => !isIn(['ready', 'answered'], entry)) : cursors;

  for (const phases of URGENCY) {
    const entry = candidates.find((each) => isIn(phases, each));
    if (entry) return entry;
  }

  const ending = progress.history.findLast(
    (entry) => entry.frame === undefined && !entry.done && !entry.cancelled,
  );

  return ending ?? entryAt(progress, progress.history.length - 1);
}

/** The entries that opened the sub-workflows around this one, innermost first. */
export function openersOf(progress: Progress, { frame }: Entry): Entry[] {
  if (frame === undefined) return [];

  const opener = entryAt(progress, frame);

  return [opener, ...openersOf(progress, opener)];
}

/** Whether the two lie on different branches of one fork, so that neither led to the other. */
export function areSiblings(progress: Progress, one: Entry, other: Entry): boolean {
  if (one.fork === undefined || other.fork === undefined) return false;
  if (one.fork === other.fork) return one.thread !== other.thread;

  return one.fork > other.fork
    ? areSiblings(progress, entryAt(progress, one.fork), other)
    : areSiblings(progress, one, entryAt(progress, other.fork));
}

/** That of the workflow whose step the entry is. */
export function planOf(root: Plan, progress: Progress, { frame, version }: Entry): Plan {
  if (frame !== undefined) return childPlanOf(root, progress, entryAt(progress, frame));

  return (version !== undefined && root.earlier?.get(version)) || root;
}

/** That of the workflow which the entry's step runs. */
export function childPlanOf(root: Plan, progress: Progress, opener: Entry): Plan {
  const child = planOf(root, progress, opener).children.get(opener.stepName);
  if (!child) throw new Error(`Step "${opener.stepName}" has no pinned workflow`);

  return child;
}

export function stepOf(root: Plan, progress: Progress, entry: Entry): Step {
  const step = planOf(root, progress, entry).workflow.steps.find(({ id }) => id === entry.stepName);
  if (!step) throw new Error(`The workflow has no step "${entry.stepName}"`);

  return step;
}

export function hasEnded(progress: Pick<Progress, 'state'>): boolean {
  return progress.state === 'finished' || progress.state === 'aborted';
}

export function isRunning(progress: Pick<Progress, 'state'>): boolean {
  return progress.state === 'queued' || progress.state === 'held';
}

export function statusOf(progress: Progress): RunStatus {
  if (progress.state === 'finished' || progress.state === 'aborted') return progress.state;
  if (progress.state !== 'parked') return 'running';

  return isIn(['failed', 'unknown'], currentEntry(progress)) ? 'failed' : 'waiting';
}

/** Whether what the entry found or chose still counts for later steps. */
export function stands(entry: Entry): boolean {
  return entry.done && !entry.revised && !entry.cancelled;
}
