import { computedValuesRounder } from '../../data/values/computed.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { RunData } from '../../machine/step-data.ts';
import type { StepContext } from '../step-context.ts';

/** The run's inputs, the values of its forms, and the data of its events. */
function suppliedIn({ inputs, steps }: RunData): Value {
  const given = Object.values(steps).map(({ answer, eventId, result }) =>
    eventId === undefined ? (answer?.values ?? null) : (result?.values ?? null),
  );

  return [inputs.values, ...given];
}

/** Rounds what a step's expressions computed, and leaves what the run was given for the write to refuse. */
export function rounderOf({ records, open }: StepContext): (collection: string, values: Values) => Values {
  return computedValuesRounder(records, () => suppliedIn(open.data));
}
