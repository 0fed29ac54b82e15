import { isDeepStrictEqual } from 'node:util';
import { IDENTITY } from '../../machine/identity.ts';
import type { Counts } from '../../machine/ledger.ts';
import { hasValue, type Reading, rowKeyOf } from '../../machine/readings.ts';
import type { StepContext } from '../step-context.ts';
import { sortedOf } from './long-lists.ts';
import { answersBefore } from './way.ts';

/** Two steps that made the same query have read the same thing, unless the run's own writes since the answer have altered it. */
function twinsOf(context: StepContext, own: Reading, derived: Reading[], shownAsOf = 0): Reading[] {
  const { from } = own;
  if (typeof from !== 'number') return [];

  const queryOf = (reading: Reading) => context.dataOf({ stepIndex: Number(reading.from) }).query;
  const isOwnWrite: Counts = ({ alteration }) => !alteration.isByOthers && alteration.ordinal > shownAsOf;

  return derived
    .filter(
      (each) => each.from !== from && each.id === own.id && isDeepStrictEqual(queryOf(each), queryOf(own)),
    )
    .filter((twin) => !context.situation.index.ledger.hasAltered(twin, isOwnWrite));
}

/** Where the effect has a value from another reading than the one that a person was shown: both readings. */
export function atOddsWithAnswers(context: StepContext): Reading[] {
  const used = context.basis.filter(({ field }) => field !== IDENTITY);

  return answersBefore(context).flatMap((answer) => {
    const moment = { ...answer, asOf: context.dataOf(answer).shownAsOf };
    const { byRow, derived } = sortedOf(context, answer);

    return used.flatMap((own) => {
      const shown =
        own.from === undefined
          ? (byRow.get(rowKeyOf(own)) ?? [])
          : twinsOf(context, own, derived, moment.asOf);

      return context
        .expected(
          shown.filter(({ field }) => field === own.field),
          moment,
        )
        .flatMap((each) => (hasValue(own, each.value) ? [] : [own, each]));
    });
  });
}
