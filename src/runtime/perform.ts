import { hash } from 'node:crypto';
import { AuditFailure } from '../audit/log.ts';
import { titleOf } from '../definition/graph.ts';
import { toSafeError } from '../errors.ts';
import { stepOf } from '../machine/run.ts';
import type { Intent } from '../machine/step-data.ts';
import { describeStep } from '../runs/open-run.ts';
import { findUser } from '../store/users.ts';
import { answersBefore, Guard } from './basis/guard.ts';
import { callEffect } from './effects/call.ts';
import { changeEffect } from './effects/change.ts';
import type { Effect } from './effects/effect.ts';
import type { Outcome } from './effects/outcome.ts';
import type { Execution } from './execution.ts';
import { retryDuringOutage } from './outages.ts';
import { settle } from './settle.ts';
import { StepContext } from './step-context.ts';
import { runnerOf } from './steps/decide.ts';

/** A call that has been under way each time its process died may be what kills it. */
const MAX_RESUMED_CALLS = 3;
const CHANGED_SINCE =
  'What it rests on has changed since, perhaps through this very step, so it was not repeated. ' +
  "If you are sure that it did not happen, retry once more: it then starts over from today's values.";
/** Why a rehearsal stops at a call. */
export const OUTSIDE_CALL = 'outside-call';

function effectOf({ open: { plan, run }, entry, standIns }: Execution, intent: Intent): Effect {
  if (intent.type === 'change') return changeEffect(intent);

  const step = stepOf(plan, run, entry);
  const { caller } = runnerOf(step);
  if (!caller) throw new TypeError(`A step of type ${step.type} makes no calls`);

  if (!standIns) return callEffect(caller, intent);

  const question = { kind: 'confirm' as const, title: titleOf(step), proposal: intent };
  const standIn = async (): Promise<Outcome> =>
    standIns.outcomeOf(entry, step, intent) ?? { kind: 'blocked', question, reason: OUTSIDE_CALL };

  return callEffect({ ...caller, prepare: async () => standIn }, intent);
}

/** The entry of an effect names the people that it rests on, since their own entries are about the run's record. */
async function approversOf({ core, open, entry }: Execution): Promise<string | undefined> {
  const answered = [...answersBefore(open, entry), entry].filter(
    ({ context }) => !context.answeredByAssistant,
  );
  const ids = new Set(
    answered.flatMap(
      ({ context, stepIndex }) =>
        open.data.steps[stepIndex]?.votes?.map(({ userId }) => userId) ?? context.completedBy ?? [],
    ),
  );
  const users = await Promise.all([...ids].map((id) => findUser(core.store, id)));

  return users.length > 0 ? `Approved by ${users.map((user) => user?.email).join(', ')}.` : undefined;
}

/** Guarantee "once, or it says so": the intent is committed first, and what is not known is never guessed. */
export async function perform(execution: Execution, decided: Intent): Promise<void> {
  const { core, entry, open } = execution;
  if (execution.isRehearsal && decided.type === 'call' && !execution.standIns)
    return execution.apply(entry, { type: 'asked', reason: OUTSIDE_CALL });

  const wasTriedBefore = entry.phase === 'repeating';
  const { isKnownStale } = execution.dataOf(entry);
  const receipts = core.settings.receipts && !execution.isRehearsal;
  const intent =
    decided.type === 'change'
      ? { ...decided, hasReceipt: (wasTriedBefore && decided.hasReceipt) || receipts }
      : decided;
  const effect = effectOf(execution, intent);
  const label = `${effect.logEntry.label} in ${describeStep(open, entry)}`;

  try {
    execution.keep(entry, { intent, resumptions: undefined, isKnownStale: undefined });
    await execution.announce({
      ...effect.logEntry,
      label,
      detail: await retryDuringOutage(() => approversOf(execution)),
    });
  } catch (error) {
    if (!(error instanceof AuditFailure)) throw error;
    core.log.error({ err: error.cause, runId: open.run.id }, error.message);

    return execution.apply(
      entry,
      wasTriedBefore ? { type: 'interrupted' } : { type: 'failed', error: error.message },
    );
  }

  await attempt(execution, intent, effect, wasTriedBefore, isKnownStale);
}

/** The run was claimed with an effect announced and no outcome recorded. */
export async function resume(execution: Execution, announced: Intent): Promise<void> {
  const { entry, open } = execution;
  // Release 0.1.0 did not note whether a write had a receipt.
  const intent =
    announced.type === 'change' ? { hasReceipt: execution.core.settings.receipts, ...announced } : announced;
  const effect = effectOf(execution, intent);
  const { resumptions = 0 } = execution.dataOf(entry);
  if (effect.isConclusive) return attempt(execution, intent, effect, true);

  if (effect.isRepeatable && resumptions < MAX_RESUMED_CALLS && !open.run.abortRequested) {
    execution.keep(entry, { resumptions: resumptions + 1 });
    await execution.commit();

    return attempt(execution, intent, effect, true);
  }

  await settle(execution, intent, effect, { kind: 'unknown', isFinal: true });
  // Nobody need find out what became of a call that is harmless to repeat.
  if (effect.isRepeatable && open.run.abortRequested) execution.apply(entry, { type: 'aborted' });
}

async function attempt(
  execution: Execution,
  intent: Intent,
  effect: Effect,
  wasTriedBefore: boolean,
  isKnownStale = false,
): Promise<void> {
  const { core, author, open, entry } = execution;
  // The step is part of it because a run from a restored store may take another path.
  const key = `${open.run.uid}:${entry.occurrence}:${hash('sha256', entry.stepName).slice(0, 8)}`;
  let tries = wasTriedBefore ? 1 : 0;
  let guard: Guard | undefined;

  async function once(): Promise<Outcome> {
    const context = new StepContext(execution, await execution.acting());
    guard = new Guard(context);
    tries += 1;

    return effect.perform({ context, key, author }, guard);
  }

  const outcome = await (effect.isRepeatable ? retryDuringOutage(once) : once()).catch(
    (error: unknown): Outcome => {
      if (execution.isRehearsal) throw error;
      core.log.error(
        { err: toSafeError(error).cause ?? error, runId: open.run.id },
        'The outcome of a step is unknown',
      );

      return { kind: 'unknown' };
    },
  );

  // A person who retries although the basis has changed vouches that the earlier try did nothing.
  const isVouchedFor = isKnownStale && tries === 2 && outcome.kind === 'stale';
  const isCertain = tries === 1 || isVouchedFor || speaksForEarlierTries(effect, outcome);
  if (!isCertain && outcome.kind === 'stale') execution.keep(entry, { isKnownStale: true });

  await settle(execution, intent, effect, isCertain ? outcome : inDoubt(outcome), guard);
}

function inDoubt(outcome: Outcome): Outcome {
  if (outcome.kind === 'stale') return { kind: 'unknown', isFinal: true, detail: CHANGED_SINCE };

  const { isFinal, retryAfterMs } = outcome.kind === 'refused' ? outcome : { isFinal: true, retryAfterMs: 0 };

  return { kind: 'unknown', isFinal, retryAfterMs };
}

/** That this try did nothing says nothing of an earlier one, unless it would have found that try's receipt. */
function speaksForEarlierTries({ isConclusive }: Effect, outcome: Outcome): boolean {
  if (outcome.kind === 'done' || outcome.kind === 'unknown') return true;

  return isConclusive && (outcome.kind !== 'refused' || outcome.coversEarlierTries === true);
}
