import { isDeepStrictEqual } from 'node:util';
import type { LogEntry } from '../audit/log.ts';
import { ownWriteOf } from '../machine/readings.ts';
import type { Intent } from '../machine/step-data.ts';
import type { Guard, Staleness } from './basis/guard.ts';
import { canRewind } from './basis/renewal.ts';
import type { Effect } from './effects/effect.ts';
import type { Outcome } from './effects/outcome.ts';
import type { Execution } from './execution.ts';
import { failStep, retryOf } from './failure.ts';

type Verdict = Pick<LogEntry, 'status' | 'detail' | 'changes' | 'recordIds'>;

/** Moves the run on from an effect's outcome, and logs that outcome. */
export async function settle(
  execution: Execution,
  intent: Intent,
  effect: Effect,
  outcome: Outcome,
  guard?: Guard,
): Promise<void> {
  const { action, label } = effect.logEntry;

  await execution.settle({ action, label, ...(await follow(execution, intent, effect, outcome, guard)) });
}

async function follow(
  execution: Execution,
  intent: Intent,
  effect: Effect,
  outcome: Outcome,
  guard: Guard | undefined,
): Promise<Verdict> {
  const { entry } = execution;

  switch (outcome.kind) {
    case 'done': {
      const { result = intent.result, changes = [], readBack } = outcome;
      const wrote = ownWriteOf(execution.open.data, entry, changes, readBack);
      const differs = intent.type === 'change' && !isDeepStrictEqual(changes, intent.changes);
      const written =
        intent.type === 'change' ? { intent: { ...intent, changes }, resultOf: intent.resultOf } : {};

      execution.keep(entry, { result, performed: true, wrote, ...written });
      execution.apply(entry, { type: 'completed' });

      return { status: 'completed', detail: outcome.detail, changes: differs ? changes : undefined };
    }
    case 'stale':
      // Whoever is asked again sees today's values even if it cannot be said what changed.
      goBack(execution, await guard?.explain(intent).catch(() => undefined));

      return { status: 'failed', detail: 'The record had changed, so nothing was written.' };
    case 'refused':
      execution.keep(entry, { result: outcome.result });
      failStep(execution, outcome.error, outcome);

      return { status: 'failed', detail: outcome.error };
    case 'blocked': {
      const { sources, basis, asOf, votes } = execution.dataOf(entry);
      const { question, reason } = outcome;
      execution.apply(entry, { type: 'asked', reason }, { question, sources, basis, asOf, votes });

      return { status: 'failed', detail: question.title };
    }
    case 'unknown': {
      const { changes, detail } = outcome;
      const retry = effect.isRepeatable && !changes?.length ? retryOf(execution, outcome) : undefined;

      if (changes) execution.keep(entry, { wrote: ownWriteOf(execution.open.data, entry, changes) });
      execution.apply(entry, retry ? { ...retry, isInDoubt: true } : { type: 'interrupted', detail });

      return { status: 'unknown', detail: detail ?? 'The step was interrupted.' };
    }
  }
}

function goBack(execution: Execution, { outdated, refreshed }: Partial<Staleness> = {}): void {
  const { entry, open } = execution;

  if (outdated) {
    const rewinds = canRewind(open, outdated, entry);
    execution.apply(
      entry,
      { type: 'outdated-answer', stepIndex: outdated.stepIndex, rewinds },
      { refreshed },
    );
  } else if (execution.dataOf(entry).question) {
    execution.apply(entry, { type: 'went-stale', askAgain: true }, { refreshed });
  } else {
    execution.apply(entry, { type: 'went-stale', askAgain: false });
  }
}
