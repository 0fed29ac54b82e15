import type { Facts } from '../../definition/value.ts';
import type { Change } from '../../definition/writes.ts';
import type { Question, Reading } from '../../machine/step-data.ts';

/** What the other side has said about trying again. */
export interface Prospects {
  isFinal?: boolean;
  retryAfterMs?: number;
}

/** Apart from `done` and `unknown`, each says that nothing has happened. */
export type Outcome =
  /** `changes` are the rows that it wrote, and `readBack` what it left of the values that people were shown. */
  | { kind: 'done'; result?: Facts; changes?: Change[]; readBack?: Reading[]; detail?: string }
  | { kind: 'stale' }
  /** `coversEarlierTries`: it got past the place where it would have found an earlier try's receipt. */
  | ({ kind: 'refused'; error: string; result?: Facts; coversEarlierTries?: boolean } & Prospects)
  | { kind: 'blocked'; question: Question; reason: string }
  /** `detail` is what is known of it, and is safe to show. */
  | ({ kind: 'unknown'; detail?: string; changes?: Change[] } & Prospects);
