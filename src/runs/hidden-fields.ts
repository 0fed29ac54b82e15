import type { Settings } from '../config/settings.ts';
import { isHidden } from '../data/schema/schema.ts';
import type { Facts, Values } from '../definition/value.ts';
import type { StepData } from '../machine/step-data.ts';

/** A field that is hidden today stays hidden in what was stored before. */
export function withoutHiddenFields(settings: Settings, collection: string, values: Values): Values {
  const hidden = Object.fromEntries(
    Object.entries(settings.collections).map(([name, { hiddenFields }]) => [name, hiddenFields]),
  );

  return Object.fromEntries(Object.entries(values).filter(([field]) => !isHidden(hidden, collection, field)));
}

export function visibleResultOf(settings: Settings, { result, resultOf }: StepData): Facts | undefined {
  if (!result || !resultOf) return result;

  return { ...result, values: withoutHiddenFields(settings, resultOf.collection, result.values) };
}
