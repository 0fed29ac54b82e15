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

export function visibleResultOf(settings: Settings, found: StepData): Facts | undefined {
  const { result, readFrom, record, intent } = found;
  const collection = readFrom ?? (intent?.type === 'update' ? intent.record : record)?.collection;
  if (!result || collection === undefined) return result;

  return { ...result, values: withoutHiddenFields(settings, collection, result.values) };
}
