import { guardedIn } from '../access/sight.ts';
import type { Settings } from '../config/settings.ts';
import { mapFields } from '../definition/fields.ts';
import type { Form, FormField } from '../definition/form.ts';
import { concealsAny, fieldKey, type Sight } from '../definition/masks/mask.ts';
import { quotedIn, textsIn, textWithout, valueWithout } from '../definition/masks/quotes.ts';
import type { Quote, Value, Values } from '../definition/value.ts';

type Handing = { action: { collection: string }; records: { values: Values }[] };

/** Of rows that an action's code is given, the values that somebody may not see. A related record is looked into too. */
export function guardedValuesOf(settings: Settings, collection: string, rows: Values[]): Quote[] {
  const guarded = guardedIn(settings);
  if (guarded.size === 0) return [];

  const { relations = [] } = settings.whatExists?.().catalog.collections.get(collection) ?? {};

  return rows.flatMap(Object.entries<Value>).flatMap(([field, value]) => {
    const related = relations.find(({ name }) => name === field);
    if (related && value) return guardedValuesOf(settings, related.targetCollection, [value as Values]);

    return guarded.has(fieldKey(collection, field))
      ? textsIn(value).map((text) => ({ collection, field, text }))
      : [];
  });
}

export function handedTo(settings: Settings, { action, records }: Handing): Quote[] {
  return guardedValuesOf(
    settings,
    action.collection,
    records.map(({ values }) => values),
  );
}

/** What a form that was built from the call's records, or its values, hold of their guarded values. */
export function quotesOf(settings: Settings, call: Handing, given: unknown): { quotes?: Quote[] } {
  const quotes = quotedIn(given, handedTo(settings, call));

  return quotes.length > 0 ? { quotes } : {};
}

export function concealedAmong(quotes: Quote[] = [], sight: Sight): Quote[] {
  return quotes.filter((quote) => concealsAny(sight, [quote]));
}

/** A default or a bound that is masked is left out, so that it is not sent back. */
export function formWithout(form: Form, quotes: Quote[]): Form {
  if (quotes.length === 0) return form;

  return mapFields(form, (field) => {
    const shown = Object.entries(field).flatMap(([key, value]): [string, unknown][] => {
      if (['default', 'min', 'max'].includes(key) && quotedIn(value, quotes).length > 0) return [];
      if (key === 'label' || key === 'description')
        return [[key, value && textWithout(String(value), quotes)]];
      if (key === 'of') return [[key, field.of && formWithout(field.of, quotes)]];

      return [[key, value && key === 'enum' ? valueWithout(value as Value, quotes) : value]];
    });

    return Object.fromEntries(shown) as FormField;
  });
}
