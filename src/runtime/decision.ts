import type { RuntimeEvent } from '../machine/event.ts';
import type { Intent } from '../machine/intent.ts';
import type { Question } from '../machine/question.ts';
import type { Reading } from '../machine/readings.ts';
import type { StepData } from '../machine/step-data.ts';

export interface Asking {
  kind: 'ask';
  question: Question;
  reason?: string;
  shown?: Reading[];
  data?: StepData;
}

/** What a step has decided. Deciding only reads; an `effect` is performed after it has been committed. */
export type Decision =
  /** `event` is how the run moves on, where that is more than "completed". A question that is answered
   * otherwise the second time takes the run back to where it was first put. */
  | { kind: 'done'; data?: StepData; event?: RuntimeEvent; thenGoBackTo?: number }
  | Asking
  | { kind: 'effect'; intent: Intent };
