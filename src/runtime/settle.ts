import type { Settlement } from '../effects/effect.ts';
import { settlementOf } from '../effects/gate.ts';
import type { Outcome } from '../effects/outcome.ts';
import { ownWriteOf } from '../machine/readings.ts';
import type { Intent } from '../machine/step-data.ts';
import type { Guard, Staleness } from './basis/guard.ts';
import { canRewind } from './basis/renewal.ts';
import type { Execution } from './execution.ts';
import { failStep, retryOf } from './failure.ts';
import { createdFacts } from './results.ts';

export function isRepeatable(intent: Intent): boolean {
  return intent.type === 'change' ? intent.hasReceipt === true : intent.idempotent;
}

/** Moves the run on from an effect's outcome, and logs that outcome. */
export async function settle(
  execution: Execution,
  intent: Intent,
  outcome: Outcome,
  { settlement = settlementOf(outcome), guard }: { settlement?: Settlement; guard?: Guard } = {},
): Promise<void> {
  await follow(execution, intent, outcome, guard);
  await execution.settle(settlement);
}

async function follow(execution: Execution, intent: Intent, outcome: Outcome, guard?: Guard): Promise<void> {
  const { entry } = execution;

  switch (outcome.kind) {
    case 'done': {
      const { changes = [], created = {} } = outcome;
      const wrote = ownWriteOf(execution.open.data, entry, changes, await guard?.valuesLeft(changes));
      execution.keep(entry, { result: outcome.result ?? intent.result, performed: true, wrote });

      if (intent.type === 'change') {
        execution.keep(entry, { intent: { ...intent, changes }, resultOf: intent.resultOf });
        if (guard && Object.keys(created).length > 0)
          execution.keep(entry, { result: createdFacts(guard.records, intent.writes, created) });
      }

      return execution.apply(entry, { type: 'completed' });
    }
    case 'stale':
      // Whoever is asked again sees today's values even if it cannot be said what changed.
      return goBack(execution, await guard?.explain(intent).catch(() => undefined));
    case 'refused':
      execution.keep(entry, { result: outcome.result });

      return failStep(execution, outcome.error, outcome);
    case 'blocked': {
      const { sources, basis, asOf, votes } = execution.dataOf(entry);
      const { question, reason } = outcome;

      return execution.apply(entry, { type: 'asked', reason }, { question, sources, basis, asOf, votes });
    }
    case 'unknown': {
      const { changes, detail, cause, isStale } = outcome;
      const retry = isRepeatable(intent) && !changes?.length ? retryOf(execution, outcome) : undefined;

      if (cause) execution.report(cause);
      if (isStale) execution.keep(entry, { isKnownStale: true });
      if (changes) execution.keep(entry, { wrote: ownWriteOf(execution.open.data, entry, changes) });

      return execution.apply(entry, retry ? { ...retry, isInDoubt: true } : { type: 'interrupted', detail });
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
