import { isDeepStrictEqual } from 'node:util';
import type { Parts } from '../core.ts';
import type { Deed } from '../definition/rules.ts';
import { toSafeError } from '../errors.ts';
import type { Demand } from '../machine/question.ts';
import type { Announcing, Effect, EffectPlan, Recheck, Settlement, Source } from './effect.ts';
import { withoutFiles } from './logged-files.ts';
import { retryDuringOutage } from './outages.ts';
import { type Outcome, Overspent } from './outcome.ts';
import { judge, type RuleParts, type Verdict } from './rules/judge.ts';

const CHANGED_SINCE =
  'What it rests on has changed since, perhaps through this very step, so it was not repeated. ' +
  "If you are sure that it did not happen, retry once more: it then starts over from today's values.";

/** With `demand`, a rule asks for approval. Without, the role asks for an action's. */
export interface Unapproved {
  kind: 'unapproved';
  deed: Deed;
  demand?: Demand;
}

/** Every effect happens here, and nowhere else. What this throws was thrown before the effect began. */
export async function passGate(
  parts: RuleParts & Parts<'log' | 'secret'>,
  source: Source,
  effect: Effect,
): Promise<Outcome | Unapproved> {
  // Plan and permit: the rows and values are resolved under the source's grants.
  const plan = await effect(source);

  try {
    const admitted = await admit(parts, source, plan);
    if ('kind' in admitted) return admitted;

    // Perform: the basis is compared, and the rows are written or the call is made.
    const tried = await perform(parts, source, plan, admitted.recheck);

    // Settle: done, not done or unknown. The entry is about this try, and the source goes by all of them.
    const outcome = withEarlierTry(source, plan, tried);
    if (outcome.kind === 'done' || outcome.kind === 'unknown')
      source.rehearsed?.push(...(admitted.spends ?? []));
    const settlement = settlementOf(source.earlierTry === 'cut-off' ? outcome : tried, plan);
    await source.settle(outcome, withoutFiles(parts, settlement, source.key).logged);

    return outcome;
  } finally {
    await plan.release?.();
  }
}

async function admit(
  parts: RuleParts & Parts<'secret'>,
  source: Source,
  plan: EffectPlan,
): Promise<Verdict | Unapproved> {
  // A further try at one execution has met the rules, and is counted in their budgets.
  const isAdmitted =
    source.earlierTry === 'cut-off' || (source.earlierTry !== undefined && plan.isRepeatable);

  for (;;) {
    // Rule: refuse it, or say whose approval it takes.
    const verdict = isAdmitted ? {} : await judge(parts, source, plan.deed);

    // Ask: the source finds the approvers, and comes again.
    if (plan.needsApproval && !source.isApproved) return { kind: 'unapproved', deed: plan.deed };
    if (verdict.demand) return { kind: 'unapproved', deed: plan.deed, demand: verdict.demand };

    try {
      // Announce: the intent is durable before anything happens, and with it what it spends.
      const { logged, keep } = withoutFiles(parts, plan.logEntry, source.key);
      await source.announce({ ...plan, logEntry: logged }, both(verdict.charge, keep));

      return verdict;
    } catch (error) {
      if (!(error instanceof Overspent)) throw error;
    }
  }
}

function both(first?: Announcing, second?: Announcing): Announcing | undefined {
  if (!first || !second) return first ?? second;

  return (transaction, entryId) => first(transaction, entryId).then(() => second(transaction, entryId));
}

/** What is not known is never guessed. */
async function perform(
  { log }: Parts<'log'>,
  source: Source,
  plan: EffectPlan,
  recheck?: Recheck,
): Promise<Outcome> {
  let tries = 0;

  function tryOnce(): Promise<Outcome> {
    tries += 1;

    return plan.perform(recheck);
  }

  const outcome = await (plan.isRepeatable ? retryDuringOutage(tryOnce) : tryOnce()).catch(
    (error: unknown): Outcome => {
      const cause = toSafeError(error);
      log.error({ err: cause.cause ?? error, runId: source.runId }, 'The outcome of an effect is unknown');

      return { kind: 'unknown', cause };
    },
  );

  return tries === 1 || speaksForEarlierTries(plan, outcome) ? outcome : inDoubt(outcome);
}

function withEarlierTry({ earlierTry }: Source, plan: EffectPlan, outcome: Outcome): Outcome {
  const isOnlyTry = !earlierTry || (earlierTry === 'ruled-out' && outcome.kind === 'stale');

  return isOnlyTry || speaksForEarlierTries(plan, outcome) ? outcome : inDoubt(outcome);
}

/** That this try did nothing says nothing of an earlier one, unless it would have found that try's receipt. */
function speaksForEarlierTries({ receipt }: EffectPlan, outcome: Outcome): boolean {
  if (outcome.kind === 'done' || outcome.kind === 'unknown') return true;

  return receipt !== undefined && (outcome.kind !== 'refused' || outcome.coversEarlierTries === true);
}

function inDoubt(outcome: Outcome): Outcome {
  if (outcome.kind === 'stale')
    return { kind: 'unknown', isFinal: true, isStale: true, detail: CHANGED_SINCE };

  if (outcome.kind !== 'refused') return { kind: 'unknown', isFinal: true };

  const { isFinal, retryAfterMs, error, detail = error } = outcome;

  return { kind: 'unknown', isFinal, retryAfterMs, detail: `A later try did nothing: ${detail}` };
}

/** An outcome holds values only where the database did other than was announced. */
export function settlementOf(outcome: Outcome, plan?: EffectPlan): Settlement {
  switch (outcome.kind) {
    case 'done': {
      const { changes: announced, collectionName } = plan?.logEntry ?? {};
      const { changes = [], detail } = outcome;
      const rows = announced?.map(({ farEnds: _, ...row }) => row);
      if (!rows || isDeepStrictEqual(changes, rows)) return { status: 'completed', detail };

      const own = changes.filter(({ collection }) => collection === collectionName);
      const hasNewRows = own.some(({ before }) => !before);
      const recordIds = hasNewRows ? own.flatMap(({ recordId }) => recordId ?? []) : [];

      return { status: 'completed', detail, changes, collectionName, recordIds };
    }
    case 'stale':
      return {
        status: 'failed',
        detail: outcome.detail ?? 'The record had changed, so nothing was written.',
      };
    case 'refused':
      return { status: 'failed', detail: outcome.detail ?? outcome.error };
    case 'blocked':
      return { status: 'failed', detail: outcome.question.title };
    case 'unknown':
      return {
        status: 'unknown',
        detail: outcome.detail ?? outcome.cause?.message ?? 'The step was interrupted.',
      };
  }
}
