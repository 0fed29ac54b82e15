import { isDeepStrictEqual } from 'node:util';
import { logEntryOfSet } from '../../changes/deed.ts';
import type { Written } from '../../data/change-set.ts';
import type { Hooks } from '../../data/records.ts';
import type { Write } from '../../definition/writes.ts';
import { type ErrorCode, hasCode, mayHaveHappened, toSafeError } from '../../errors.ts';
import type { ChangeIntent, Reading } from '../../machine/step-data.ts';
import { BasisChanged, type Guard } from '../basis/guard.ts';
import { RequirementUnmet, requirementOf } from '../basis/requirement.ts';
import { retryDuringOutage } from '../outages.ts';
import { createdFacts } from '../results.ts';
import type { StepContext } from '../step-context.ts';
import type { Effect } from './effect.ts';
import type { Outcome } from './outcome.ts';

const REFUSALS_OF_THE_ROWS: ErrorCode[] = ['constraint_violation', 'not_found', 'unprocessable'];

/** A lone update that rests only on its own row can say so in its own statement, and needs no transaction. */
function selfGuarded(context: StepContext, guard: Guard, [write, ...others]: Write[]): Write | undefined {
  if (write?.kind !== 'update' || others.length > 0) return undefined;
  if (guard.shown.length > 0 || requirementOf(context) !== undefined) return undefined;

  const expected = {
    ...Object.fromEntries(guard.own.map(({ field, value }) => [field, value])),
    ...write.expected,
  };
  const isCovered = ({ from, collection, id, field, value }: Reading): boolean =>
    from === undefined &&
    collection === write.collection &&
    id === write.id &&
    isDeepStrictEqual(expected[field], value);

  return guard.own.every(isCovered) ? { ...write, expected } : undefined;
}

function doneWith(
  { records }: StepContext,
  intent: ChangeIntent,
  { isReplay, changes, created }: Written,
  readBack?: Reading[],
): Outcome {
  // A replay knows the keys of its rows. Their values are those that were announced.
  const announced = (): typeof changes =>
    intent.changes.map((change, index) => ({ ...change, ...changes[index] }));

  return {
    kind: 'done',
    result: Object.keys(created).length > 0 ? createdFacts(records, intent.writes, created) : undefined,
    changes: isReplay ? announced() : changes,
    readBack,
  };
}

export function changeEffect(intent: ChangeIntent): Effect {
  const hasReceipt = intent.hasReceipt === true;

  return {
    logEntry: logEntryOfSet(intent),
    isRepeatable: hasReceipt,
    isConclusive: hasReceipt,
    async perform({ context, key }, guard) {
      const single = selfGuarded(context, guard, intent.writes);
      let readBack: Reading[] | undefined;
      const hooks: Hooks = {
        before: (records) => guard.check(records),
        async after(records) {
          readBack = await guard.readBack(records);
        },
      };

      try {
        const set = {
          writes: single ? [single] : intent.writes,
          receipt: hasReceipt ? key : undefined,
          queries: guard.queried,
        };
        const applied = await retryDuringOutage(
          () => context.records.apply(set, single ? undefined : hooks),
          (error) => hasCode(error, 'unavailable') && !mayHaveHappened(error),
        );

        return applied.kind === 'stale' ? applied : doneWith(context, intent, applied, readBack);
      } catch (error) {
        if (error instanceof BasisChanged) return { kind: 'stale' };

        if (mayHaveHappened(error)) throw error;

        const { code, message } = toSafeError(error);

        return {
          kind: 'refused',
          error: message,
          coversEarlierTries: REFUSALS_OF_THE_ROWS.includes(code),
          isFinal: error instanceof RequirementUnmet,
        };
      }
    },
  };
}
