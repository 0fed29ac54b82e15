import type { Phase } from './run.ts';

export interface Answerer {
  userId: number;
  isAssistant: boolean;
}

export type RuntimeEvent =
  | { type: 'completed'; answer?: string }
  | { type: 'asked'; reason?: string }
  | { type: 'began-effect' }
  /** The effect did not happen, because what it was computed from has changed. */
  | { type: 'went-stale'; askAgain: boolean }
  | { type: 'failed'; error: string }
  | { type: 'interrupted' };

export type OutsideEvent =
  | { type: 'answered'; by: Answerer }
  | { type: 'declined'; by: Answerer }
  | { type: 'retried'; askAgain: boolean }
  | { type: 'marked-done'; by: Answerer }
  | { type: 'revised'; stepIndex: number }
  | { type: 'fell-due' }
  | { type: 'aborted' };

export type RunEvent = RuntimeEvent | OutsideEvent;

export type Effect =
  { type: 'enqueue' } | { type: 'park'; dueAt: number | undefined } | { type: 'report-overdue' };

const UNDECIDED: Phase[] = ['ready', 'answered'];
const WAITING: Phase[] = ['asking', 'go-ahead'];

/** The phases of the current entry in which each event may happen. */
export const PHASES_BY_EVENT: Record<RunEvent['type'], Phase[]> = {
  completed: [...UNDECIDED, 'performing'],
  asked: [...UNDECIDED, 'performing'],
  'began-effect': [...UNDECIDED, 'repeating'],
  'went-stale': ['answered', 'performing'],
  failed: [...UNDECIDED, 'performing'],
  interrupted: ['performing', 'repeating'],
  answered: WAITING,
  declined: WAITING,
  'fell-due': WAITING,
  retried: ['failed', 'unknown'],
  'marked-done': ['unknown'],
  revised: [...WAITING, 'failed'],
  aborted: [...UNDECIDED, ...WAITING, 'repeating', 'failed', 'unknown'],
};
