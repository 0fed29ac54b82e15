import type { EntryContext, Pause, Phase } from './run.ts';

export interface Answerer {
  userId: number;
  via: EntryContext['answeredVia'];
}

export type RuntimeEvent =
  | { type: 'completed'; answer?: string }
  | { type: 'asked'; reason?: string; inbox?: string }
  /** `isInDoubt`: the effect may have happened, so after the pause the very same one is repeated. */
  | { type: 'paused'; waitingFor: Pause; until?: number; isInDoubt?: true }
  /** A thread begins at each of these steps, and is done when it reaches the step that follows this one. */
  | { type: 'forked'; branches: string[] }
  /** The step's workflow runs on its next record. */
  | { type: 'began-item' }
  | { type: 'began-effect' }
  /** The answer that was given to a withdrawn entry counts for this one, which would ask the very same. */
  | { type: 'answer-carried'; from: number }
  /** The effect did not happen, because what it was computed from has changed. */
  | { type: 'went-stale'; askAgain: boolean }
  /** The effect has to wait, because the answer to the earlier entry `stepIndex` no longer counts. */
  | { type: 'outdated-answer'; stepIndex: number }
  /** The earlier entry `stepIndex` would now lead another way. `isAfresh`: because of the run's own changes. */
  | { type: 'went-back'; stepIndex: number; isAfresh?: boolean }
  /** A person wants the effect of the earlier entry `stepIndex` a second time. */
  | { type: 'repeat-chosen'; stepIndex: number }
  | { type: 'failed'; error: string; leadsTo?: string; isUnmet?: true }
  | { type: 'interrupted'; detail?: string };

export type OutsideEvent =
  | { type: 'answered'; by: Answerer }
  | { type: 'declined'; by: Answerer }
  | { type: 'retried'; askAgain: boolean }
  | { type: 'marked-done'; by: Answerer }
  | { type: 'revised'; stepIndex: number }
  | { type: 'woke' }
  | { type: 'fell-due' }
  /** Further people may answer from now on. */
  | { type: 'escalated' }
  | { type: 'aborted' };

/** `at` is the `stepIndex` of the cursor that the event is for. By default that is the run's current entry. */
export type RunEvent = (RuntimeEvent | OutsideEvent) & { at?: number };

/** What the commit of a transition must also do. */
export type Consequence =
  | { type: 'enqueue' }
  /** The entry has begun to wait. `until` ends a pause. */
  | { type: 'park'; stepIndex: number; since: number; until?: number }
  | { type: 'report-overdue'; stepIndex: number };

const UNDECIDED: Phase[] = ['ready', 'answered'];
const ASKING: Phase[] = ['asking', 'go-ahead'];

/** The phases of a cursor in which each event may happen. */
export const PHASES_BY_EVENT: Record<RunEvent['type'], Phase[]> = {
  completed: [...UNDECIDED, 'performing'],
  asked: [...UNDECIDED, 'performing'],
  paused: [...UNDECIDED, 'performing'],
  forked: UNDECIDED,
  'began-item': UNDECIDED,
  'began-effect': [...UNDECIDED, 'repeating'],
  'went-stale': ['asking', ...UNDECIDED, 'performing'],
  'answer-carried': ['ready', 'answered'],
  'outdated-answer': [...UNDECIDED, 'performing'],
  'went-back': UNDECIDED,
  'repeat-chosen': ['answered'],
  failed: [...UNDECIDED, 'performing'],
  interrupted: ['performing', 'repeating'],
  answered: ASKING,
  declined: ASKING,
  escalated: ASKING,
  woke: ['paused'],
  'fell-due': [...ASKING, 'paused'],
  retried: ['failed', 'unknown'],
  'marked-done': ['unknown'],
  revised: [...ASKING, 'paused', 'failed'],
  aborted: [...UNDECIDED, ...ASKING, 'paused', 'repeating', 'failed', 'unknown'],
};
