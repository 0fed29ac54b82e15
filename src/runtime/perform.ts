import { hash } from 'node:crypto';
import { AuditFailure } from '../audit/log.ts';
import { titleOf } from '../definition/graph.ts';
import { toSafeError } from '../errors.ts';
import { currentEntry, stepOf } from '../machine/run.ts';
import type { Intent } from '../machine/step-data.ts';
import type { ActivityStatus } from '../vocabulary.ts';
import { actingFor } from './acting.ts';
import type { Claim } from './claim.ts';
import { effectOf } from './effects/bind.ts';
import type { Effect, Outcome, Performer } from './effects/effect.ts';
import { persist } from './persist.ts';

type Acting = Pick<Performer, 'user' | 'records'>;

/** Guarantee "once, or it says so": the intent is committed first, and what is not known is never guessed. */
export async function perform(claim: Claim, intent: Intent, acting?: Acting): Promise<void> {
  const effect = effectOf(claim.core, intent);
  const { run, plan } = claim.open;
  const entry = currentEntry(run);
  const wasTriedBefore = entry.phase === 'repeating';
  const label = `${effect.deed.label} in the step "${titleOf(stepOf(plan, run, entry))}" of the workflow "${plan.workflow.name}"`;

  try {
    claim.keep({ intent });
    await claim.announce({ ...effect.deed, label });
  } catch (error) {
    if (!(error instanceof AuditFailure)) throw error;
    claim.core.log.error({ err: error.cause, runId: run.id }, error.message);
    claim.apply(wasTriedBefore ? { type: 'interrupted' } : { type: 'failed', error: error.message });

    return;
  }

  settle(claim, effect, await attempt(claim, effect, wasTriedBefore, acting));
}

/** The run was claimed with an effect announced and no outcome recorded. */
export async function resume(claim: Claim, intent: Intent): Promise<void> {
  const effect = effectOf(claim.core, intent);

  settle(claim, effect, effect.isRepeatable ? await attempt(claim, effect, true) : undefined);
}

/** Nothing, if the outcome is unknown. */
async function attempt(
  claim: Claim,
  effect: Effect,
  wasTriedBefore: boolean,
  acting?: Acting,
): Promise<Outcome | undefined> {
  const { core } = claim;
  const { run } = claim.open;
  const { occurrence, stepName } = currentEntry(run);
  // The step is part of it because a run from a restored store may take another path.
  const key = `${run.uid}:${occurrence}:${hash('sha256', stepName).slice(0, 8)}`;
  let tries = wasTriedBefore ? 1 : 0;

  async function once(): Promise<Outcome> {
    tries += 1;

    return effect.perform({ core, key, author: claim.author, ...(acting ?? (await actingFor(core, run))) });
  }

  try {
    const outcome = await (effect.isRepeatable ? persist(once) : once());
    if (outcome.kind === 'done' || tries === 1) return outcome;

    // A refusal says nothing of the earlier try. A stale update does, if it got past the receipt's insert.
    return outcome.kind === 'stale' && effect.isRepeatable ? outcome : undefined;
  } catch (error) {
    core.log.error(
      { err: toSafeError(error).cause ?? error, runId: run.id },
      'The outcome of a step is unknown',
    );

    return undefined;
  }
}

function settle(claim: Claim, effect: Effect, outcome: Outcome | undefined): void {
  const { activityId, answer, sources } = claim.stepData;
  const { action, label } = effect.deed;
  const record = (status: ActivityStatus, detail?: string): void =>
    claim.settle({ action, label, status, detail, outcomeOf: activityId, runId: claim.open.run.id });

  switch (outcome?.kind) {
    case 'done':
      claim.keep({ result: outcome.result, performed: true });
      claim.apply({ type: 'completed' });
      record('completed');
      break;
    case 'stale':
      claim.apply({ type: 'went-stale', askAgain: answer !== undefined });
      record('failed', 'The record had changed, so nothing was written.');
      break;
    case 'refused':
      claim.apply({ type: 'failed', error: outcome.error });
      record('failed', outcome.error);
      break;
    case 'blocked':
      claim.apply({ type: 'asked', reason: outcome.reason });
      claim.keep({ question: outcome.question, sources });
      record('failed', outcome.question.title);
      break;
    case undefined:
      claim.apply({ type: 'interrupted' });
      record('unknown', 'The step was interrupted.');
  }
}
