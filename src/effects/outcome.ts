import type { Written } from '../data/change-set.ts';
import type { Facts } from '../definition/value.ts';
import type { Change } from '../definition/writes.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import type { Question } from '../machine/question.ts';
import type { Delta, Source } from '../machine/readings.ts';

/** Why an effect did not succeed, and what the other side has said about trying again. */
export interface Setback {
  /** For a caller who waits: the error to answer with. */
  cause?: CountersignError;
  isFinal?: boolean;
  retryAfterMs?: number;
}

/** What came of an effect. Apart from `done` and `unknown`, each says that nothing has happened. */
export type Outcome =
  /** `changes` are the rows that it wrote, and `deltas` what else that did to the values which its run follows. */
  | ({ kind: 'done'; result?: Facts; changes?: Change[]; deltas?: Delta[]; detail?: string } & Partial<
      Pick<Written, 'created' | 'records'>
    >)
  /** What it rests on has changed. */
  | { kind: 'stale'; detail?: string }
  /** `coversEarlierTries`: it got past the place where it would have found an earlier try's receipt. `detail`: for the log, where `error` quotes values. */
  | ({
      kind: 'refused';
      error: string;
      detail?: string;
      result?: Facts;
      coversEarlierTries?: boolean;
    } & Setback)
  /** A person must do something first, such as signing in to a connector. */
  | { kind: 'blocked'; question: Question; reason: string }
  /** `detail` is what is known of it, and is safe to show. `isStale`: it was not repeated, since its basis has changed. */
  | ({ kind: 'unknown'; detail?: string; changes?: Change[]; deltas?: Delta[]; isStale?: true } & Setback);

export type Refusal = Extract<Outcome, { kind: 'refused' }>;

/** Somebody else has changed what an effect rests on. Thrown to roll its transaction back. */
export class BasisChanged extends Error {}

/** Somebody else took a budget's room first. Thrown to roll the announcement back. */
export class Overspent extends Error {}

/** A refusal that no further try would overcome. */
export class FinalRefusal extends CountersignError {}

/** A step's `require` is false. The author's `sentence` may quote the `sources`, and so is not for the log. */
export class Unmet extends FinalRefusal {
  constructor(
    readonly sentence: string | undefined,
    readonly sources: Source[],
  ) {
    // The message leaves the expression out, as callers see it.
    super('unprocessable', 'What this step requires is not true, so nothing was done.');
  }
}

/** For an error that is known to have struck before anything happened. */
export function notHappened(error: unknown): Extract<Outcome, { kind: 'refused' | 'stale' }> {
  if (error instanceof BasisChanged) return { kind: 'stale', detail: error.message || undefined };

  const cause = toSafeError(error);

  return { kind: 'refused', error: cause.message, cause, isFinal: error instanceof FinalRefusal };
}
