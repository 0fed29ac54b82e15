import { isDeepStrictEqual } from 'node:util';
import type { Deed } from '../audit/log.ts';
import { ownWriteOf } from '../machine/readings.ts';
import type { Intent } from '../machine/step-data.ts';
import type { Guard, Staleness } from './basis/guard.ts';
import { canRewind } from './basis/renewal.ts';
import type { Course } from './course.ts';
import type { Effect } from './effects/effect.ts';
import type { Outcome } from './effects/outcome.ts';
import { failStep, retryOf } from './failure.ts';

type Verdict = Pick<Deed, 'status' | 'detail' | 'changes' | 'recordIds'>;

/** Moves the run on from an effect's outcome, and logs that outcome. */
export async function settle(
  course: Course,
  intent: Intent,
  effect: Effect,
  outcome: Outcome,
  guard?: Guard,
): Promise<void> {
  const { action, label } = effect.deed;

  await course.settle({ action, label, ...(await follow(course, intent, effect, outcome, guard)) });
}

async function follow(
  course: Course,
  intent: Intent,
  effect: Effect,
  outcome: Outcome,
  guard: Guard | undefined,
): Promise<Verdict> {
  const { entry } = course;

  switch (outcome.kind) {
    case 'done': {
      const { result = intent.result, changes = [], readBack } = outcome;
      const wrote = ownWriteOf(course.open.data, entry, changes, readBack);
      const differs = intent.type === 'change' && !isDeepStrictEqual(changes, intent.changes);
      const written =
        intent.type === 'change' ? { intent: { ...intent, changes }, resultOf: intent.resultOf } : {};

      course.keep(entry, { result, performed: true, wrote, ...written });
      course.apply(entry, { type: 'completed' });

      return { status: 'completed', detail: outcome.detail, changes: differs ? changes : undefined };
    }
    case 'stale':
      // Whoever is asked again sees today's values even if it cannot be said what changed.
      goBack(course, await guard?.explain(intent).catch(() => undefined));

      return { status: 'failed', detail: 'The record had changed, so nothing was written.' };
    case 'refused':
      course.keep(entry, { result: outcome.result });
      failStep(course, outcome.error, outcome);

      return { status: 'failed', detail: outcome.error };
    case 'blocked': {
      const { sources, basis, asOf, votes } = course.dataOf(entry);
      const { question, reason } = outcome;
      course.apply(entry, { type: 'asked', reason }, { question, sources, basis, asOf, votes });

      return { status: 'failed', detail: question.title };
    }
    case 'unknown': {
      const { changes, detail } = outcome;
      const retry = effect.isRepeatable && !changes?.length ? retryOf(course, outcome) : undefined;

      if (changes) course.keep(entry, { wrote: ownWriteOf(course.open.data, entry, changes) });
      course.apply(entry, retry ? { ...retry, isInDoubt: true } : { type: 'interrupted', detail });

      return { status: 'unknown', detail: detail ?? 'The step was interrupted.' };
    }
  }
}

function goBack(course: Course, { outdated, refreshed }: Partial<Staleness> = {}): void {
  const { entry, open } = course;

  if (outdated) {
    const rewinds = canRewind(open, outdated, entry);
    course.apply(entry, { type: 'outdated-answer', stepIndex: outdated.stepIndex, rewinds }, { refreshed });
  } else if (course.dataOf(entry).question) {
    course.apply(entry, { type: 'went-stale', askAgain: true }, { refreshed });
  } else {
    course.apply(entry, { type: 'went-stale', askAgain: false });
  }
}
