import type { Catalog, Field } from '../definition/catalog.ts';
import type { Mask } from '../definition/masks/mask.ts';
import { wordsOf } from './likely-secrets.ts';

const MASKS: [RegExp, Mask][] = [
  [
    /(^|_)(iban|(account|card|passport|licen[cs]e)_?(number|no)|(tele)?phone|mobile|fax)(_?(number|no))?$/,
    { keep: 4 },
  ],
  [/(^|_)e_?mail(_?address)?$/, { lookup: true }],
  [
    /(^|_)(ssn|social_?security(_?number)?|(tax|national)_?id|salary|dob|born(_on|_at)?|birth_?(date|day)|date_of_birth|address|street)$/,
    {},
  ],
];

function maskFor(field: Field): Mask | undefined {
  if (field.isPrimaryKey || field.type === 'Boolean') return undefined;

  return MASKS.find(([pattern]) => pattern.test(wordsOf(field.name)))?.[1];
}

/** The fields whose names look personal, each with a mask that suits it. */
export function likelyPersonalIn(catalog: Catalog): { collection: string; field: string; mask: Mask }[] {
  return [...catalog.collections.values()].flatMap(({ name: collection, fields }) =>
    fields.flatMap((field) => {
      const mask = maskFor(field);

      return mask ? { collection, field: field.name, mask } : [];
    }),
  );
}
