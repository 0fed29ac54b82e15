import type { Change } from '../definition/writes.ts';
import type { Settlement } from '../effects/effect.ts';
import { settlementOf } from '../effects/gate.ts';
import type { Outcome } from '../effects/outcome.ts';
import type { Intent } from '../machine/intent.ts';
import { deltasOf } from '../machine/ledger.ts';
import { VALUES_CHANGED } from '../machine/question.ts';
import { type Delta, deltasTo, keyOf } from '../machine/readings.ts';
import { entryAt } from '../machine/run.ts';
import { isWorthReturning } from './basis/enough.ts';
import type { Guard } from './basis/guard.ts';
import { rederive } from './basis/rederive.ts';
import { nextRenewal } from './basis/renewal.ts';
import type { Execution } from './execution.ts';
import { failStep, retryOf } from './failure.ts';
import { createdFacts } from './results.ts';
import { StepView } from './step-view.ts';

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
      execution.keep(entry, { result: outcome.result ?? intent.result, performed: true });

      if (intent.type === 'change') {
        execution.keep(entry, { intent: { ...intent, changes }, resultOf: intent.resultOf });
        keepCreatedAsSources(execution, changes);
        if (guard && Object.keys(created).length > 0)
          execution.keep(entry, { result: createdFacts(guard.view.records, intent.writes, created) });
      }
      noteWrites(execution, intent, outcome);

      return execution.apply(entry, { type: 'completed' });
    }
    case 'stale':
      return goBack(execution, guard);
    case 'refused':
      // An error from before the call leaves what an earlier try was answered.
      if (outcome.result || !outcome.cause) execution.keep(entry, { result: outcome.result });

      return failStep(execution, outcome.error, outcome);
    case 'blocked': {
      const { sources, shown, shownAsOf, votes, holds } = execution.dataOf(entry);
      const { question, reason } = outcome;
      const kept = shown ? { shown, shownAsOf } : { holds };

      return execution.apply(entry, { type: 'asked', reason }, { question, sources, votes, ...kept });
    }
    case 'unknown': {
      const { changes, detail, cause, isStale } = outcome;
      const retry = isRepeatable(intent) && !changes?.length ? retryOf(execution, outcome) : undefined;

      if (cause) execution.report(cause);
      if (isStale) execution.keep(entry, { isKnownStale: true });
      if (changes) noteWrites(execution, intent, outcome);

      return execution.apply(entry, retry ? { ...retry, isInDoubt: true } : { type: 'interrupted', detail });
    }
  }
}

/** A new row is a record like any other: only somebody who may read it is shown it. */
function keepCreatedAsSources(execution: Execution, changes: Change[]): void {
  const { entry, open } = execution;
  const created = changes.flatMap(({ collection, recordId: id, before, after }) =>
    after && !before && id !== undefined ? { collection, id } : [],
  );

  if (created.length > 0 && !open.plan.request)
    execution.keep(entry, { sources: [...(execution.dataOf(entry).sources ?? []), ...created] });
}

/** A change set's own rows are in its intent. Of the rest, only what they do not say is kept. */
function noteWrites(
  execution: Execution,
  intent: Intent,
  { changes = [], deltas = [] }: { changes?: Change[]; deltas?: Delta[] },
): void {
  const { entry } = execution;
  const written = deltas.length > 0 || intent.type === 'call' ? deltasOf(changes) : [];
  const keys = new Set(written.map(keyOf));
  const others = deltas.filter((delta) => !keys.has(keyOf(delta)));

  if (intent.type === 'change') execution.note(entry, { hasIntent: true, deltas: others });
  else if (changes.length > 0) execution.note(entry, { deltas: [...written, ...others] });
}

/** Derives the run's work again from what has changed. Then it goes back to a decision, asks again, or recomputes. */
async function goBack(execution: Execution, guard: Guard | undefined): Promise<void> {
  const { entry } = execution;
  // Whoever is asked again sees today's values even if it cannot be said what changed.
  const rederived = await guard
    ?.explain()
    .then((differences) =>
      differences.length > 0
        ? rederive(
            new StepView(execution, guard.view.acting, entry),
            differences.map(({ expected }) => expected),
          )
        : undefined,
    )
    .catch(() => undefined);

  if (rederived) {
    const deltas = rederived.differences.flatMap(({ expected, today }) => deltasTo(expected, today));
    const unique = new Map(deltas.map((delta) => [keyOf(delta) + JSON.stringify(delta.before), delta]));
    execution.open = rederived.open;
    execution.note(entry, { isByOthers: true, deltas: [...unique.values()] });
  }
  for (const [stepIndex, outdated] of guard?.lapses ?? []) execution.keep({ stepIndex }, { outdated });

  const isExplained = rederived !== undefined || Boolean(guard?.lapses.size);
  if (!isExplained && execution.dataOf(entry).question)
    execution.keep(entry, { outdated: { reason: VALUES_CHANGED } });
  execution.apply(entry, { type: 'went-stale', askAgain: false });
  if (!guard) return;

  const view = new StepView(execution, guard.view.acting, entryAt(execution.open.run, entry.stepIndex));
  const divergence = rederived?.divergences.find((each) => isWorthReturning(view, each));
  const event = divergence
    ? { type: 'went-back' as const, stepIndex: divergence.entry.stepIndex }
    : nextRenewal(view);

  if (event) execution.apply(view.entry, event);
}
