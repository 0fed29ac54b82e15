import type { RuntimeEvent } from '../machine/event.ts';
import type { Intent, Question, Reading, StepData } from '../machine/step-data.ts';

export interface Asking {
  kind: 'ask';
  question: Question;
  reason?: string;
  shown?: Reading[];
}

/** What a step has decided. Deciding only reads; an `effect` is performed after it has been committed. */
export type Decision =
  /** `event` is how the run moves on, where that is more than "completed". */
  { kind: 'done'; data?: StepData; event?: RuntimeEvent } | Asking | { kind: 'effect'; intent: Intent };
