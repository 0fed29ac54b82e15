import type { Settings } from '../config/settings.ts';
import { isHidden } from '../data/schema/doubts.ts';
import { fieldsNamed } from '../definition/fields.ts';
import type { Facts, Value, Values } from '../definition/value.ts';
import type { Write } from '../definition/writes.ts';
import type { Query, StepData } from '../machine/step-data.ts';

export function hiderOf(settings: Settings, collection: string): (values: Values) => Values {
  const hidden = Object.fromEntries(
    Object.entries(settings.collections).map(([name, { hiddenFields }]) => [name, hiddenFields]),
  );

  const verdicts = new Map<string, boolean>();

  function isShown(field: string): boolean {
    if (!verdicts.has(field)) verdicts.set(field, !isHidden(hidden, collection, field));

    return verdicts.get(field) === true;
  }

  return (values) => fieldsNamed(Object.keys(values).filter(isShown), (field) => values[field] as Value);
}

/** A field that is hidden today stays hidden in what was stored before. */
function withoutHiddenFields(settings: Settings, collection: string, values: Values): Values {
  return hiderOf(settings, collection)(values);
}

function visibleQueryValues(settings: Settings, { collection, figures }: Query, values: Values): Values {
  if (!figures) {
    const rows = values.records as Values[];

    return { ...values, records: rows.map(hiderOf(settings, collection)) };
  }

  const isShown = hiderOf(
    settings,
    collection,
  )(Object.fromEntries(figures.map(({ field }) => [field, true])));
  const withheld = figures.filter(({ field }) => !Object.hasOwn(isShown, field)).map(({ name }) => name);

  return Object.fromEntries(Object.entries(values).filter(([name]) => !withheld.includes(name)));
}

function visibleCreated(settings: Settings, writes: Write[], created: Values): Values {
  return Object.fromEntries(
    writes.flatMap((write) =>
      write.kind === 'create' && write.as !== undefined
        ? [[write.as, withoutHiddenFields(settings, write.collection, created[write.as] as Values)]]
        : [],
    ),
  );
}

function visibleValues(settings: Settings, { resultOf, query, intent }: StepData, values: Values): Values {
  if (resultOf) return withoutHiddenFields(settings, resultOf.collection, values);
  if (query) return visibleQueryValues(settings, query, values);
  if (intent?.type !== 'change' || !values.created) return values;

  return { created: visibleCreated(settings, intent.writes, values.created as Values) };
}

export function visibleResultOf(settings: Settings, found: StepData): Facts | undefined {
  const { result } = found;

  return result && { ...result, values: visibleValues(settings, found, result.values) };
}
