import { toSafeError } from '../../errors.ts';
import type { CallIntent } from '../../machine/step-data.ts';
import { BasisChanged, type Guard } from '../basis/guard.ts';
import { RequirementUnmet } from '../basis/requirement.ts';
import { retryDuringOutage } from '../outages.ts';
import type { StepContext } from '../step-context.ts';
import type { Caller } from '../steps/runner.ts';
import type { Effect } from './effect.ts';
import type { Outcome } from './outcome.ts';

/** The rows that a call wrote say what became of their own fields, but not of the segments and queries over them. */
async function withReadBack(context: StepContext, guard: Guard, outcome: Outcome): Promise<Outcome> {
  if (outcome.kind !== 'done' || !outcome.changes?.length) return outcome;

  const derived = guard.shown.filter(({ from }) => from !== undefined);

  // Without it, the worst that follows is one question too many.
  return { ...outcome, readBack: await guard.readBack(context.records, derived).catch(() => undefined) };
}

export function callEffect(caller: Caller, intent: CallIntent): Effect {
  const { record, idempotent } = intent;

  return {
    logEntry: {
      ...caller.describe(intent),
      collectionName: record?.collection,
      recordIds: record ? [record.id] : [],
    },
    isRepeatable: idempotent,
    isConclusive: false,
    async perform(calling, guard) {
      const { context } = calling;
      let call: () => Promise<Outcome>;

      try {
        call = await retryDuringOutage(() => caller.prepare(calling, intent));
        // After `prepare`, so that the records that it has read are no newer than those compared here.
        await retryDuringOutage(() => guard.check(context.records));
      } catch (error) {
        if (error instanceof BasisChanged) return { kind: 'stale' };

        const { message, cause } = toSafeError(error);
        if (cause)
          context.core.log.warn(
            { err: cause, runId: context.open.run.id },
            `A call was not made: ${message}`,
          );

        return { kind: 'refused', error: message, isFinal: error instanceof RequirementUnmet };
      }

      return withReadBack(context, guard, await call());
    },
  };
}
