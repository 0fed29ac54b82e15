import type { Catalog, Collection } from '../definition/catalog.ts';
import type { Path } from '../definition/cel/template.ts';
import type { Finding } from '../definition/check.ts';
import { checkField, checkName, named } from '../definition/checks/context.ts';
import { fieldKey } from '../definition/masks/mask.ts';
import { fieldsOfRole, guardedFields, hiddenFromAll, masksIn, spread } from './concealed.ts';
import type { Role, Settings } from './settings.ts';
import { isRuleFor } from './settings.ts';

export function checkConcealedField(
  name: string,
  collection: Collection,
  how: 'hidden' | 'masked',
  path: Path,
): Finding[] {
  if (!named(collection.fields, name)?.isPrimaryKey) return checkField(name, collection, path);

  return [
    {
      path,
      message: `"${name}" is part of the record's id, so it cannot be ${how}.`,
      suggestion: `Remove it from "${how}Fields".`,
    },
  ];
}

function checkCollection(settings: Settings, catalog: Catalog, collection: Collection): Finding[] {
  const {
    maskedFields = {},
    hiddenFields = [],
    plainFields = [],
  } = settings.collections[collection.name] ?? {};
  const path = ['collections', collection.name];
  const masks = Object.keys(maskedFields);
  const derived = (catalog.lineage?.columns ?? []).filter((each) => each.collection === collection.name);
  const twice = (field: string, place: Path): Finding[] => [
    {
      path: place,
      message: `"${field}" is under more than one of hiddenFields, maskedFields and plainFields.`,
    },
  ];

  return [
    ...masks.flatMap((field) => {
      const place = [...path, 'maskedFields', field];

      return hiddenFields.includes(field)
        ? twice(field, place)
        : checkConcealedField(field, collection, 'masked', place);
    }),
    ...plainFields.flatMap((field, index) => {
      const place = [...path, 'plainFields', index];
      if ([...masks, ...hiddenFields].includes(field)) return twice(field, place);

      return checkName('derived column', field, [...new Set(derived.map((each) => each.field))], place);
    }),
  ];
}

/** Such columns are concealed already. The owner is made to say so, or to say otherwise. */
function checkDerived(settings: Settings, catalog: Catalog): Finding[] {
  const concealed = [
    ...new Map([...guardedFields(settings, catalog), ...hiddenFromAll(settings, catalog)]).values(),
  ];

  return [...catalog.collections.values()].flatMap(({ name, fields }) => {
    const isKey = (field: string): boolean => named(fields, field)?.isPrimaryKey === true;
    const { maskedFields = {}, hiddenFields = [] } = settings.collections[name] ?? {};
    const decided = [...hiddenFields, ...Object.keys(maskedFields)];
    const own = concealed.filter(
      ({ collection, field, derivation }) => collection === name && derivation && !decided.includes(field),
    );
    const guessed = own.filter(({ derivation }) => derivation?.kind === 'guess').map(({ field }) => field);
    const keys = own.filter(({ field }) => isKey(field) && !guessed.includes(field));
    const path = ['collections', name];

    return [
      ...keys.map(({ field }) => ({
        path,
        message: `"${name}" is not offered: its id holds "${field}", which comes from a hidden or masked field.`,
        suggestion: 'To offer it all the same, list that column in its "plainFields".',
        severity: 'warning' as const,
      })),
      ...(guessed.length === 0
        ? []
        : [
            {
              path,
              message: `The database does not say whether these columns of "${name}" show a hidden or masked field: ${guessed.join(', ')}.`,
              suggestion: 'List each in its "plainFields", "maskedFields" or "hiddenFields".',
            },
          ]),
    ];
  });
}

/** `whole` still has the hidden fields. */
export function checkMasks(settings: Settings, whole: Catalog): Finding[] {
  return [
    ...[...whole.collections.values()]
      .filter(({ name }) => Object.hasOwn(settings.collections, name))
      .flatMap((collection) => checkCollection(settings, whole, collection)),
    ...checkDerived(settings, whole),
  ];
}

function checkRole(settings: Settings, catalog: Catalog, role: Role, parent: Path): Finding[] {
  const masks = spread(settings, catalog, masksIn(settings));
  const hidden = spread(settings, catalog, fieldsOfRole(role, 'hiddenFields', catalog));

  return Object.entries(role.collections).flatMap(([name, rule]) => {
    const path = [...parent, 'collections', name];
    const targets = [...catalog.collections.values()].filter((each) =>
      isRuleFor(role.collections, name, each.name),
    );
    const namesWhere = (test: (key: string) => boolean): string[] => [
      ...new Set(
        targets.flatMap((each) =>
          each.fields.map((field) => field.name).filter((field) => test(fieldKey(each.name, field))),
        ),
      ),
    ];
    const revealable = namesWhere((key) => masks.has(key) && !hidden.has(key));
    if (targets.length === 0) return [];

    return [
      ...(rule.hiddenFields ?? []).flatMap((field, index) => {
        const place = [...path, 'hiddenFields', index];
        const holders = targets.filter(({ fields }) => named(fields, field));

        return holders.length === 0
          ? checkName(
              'field',
              field,
              namesWhere(() => true),
              place,
            )
          : holders.flatMap((each) => checkConcealedField(field, each, 'hidden', place));
      }),
      ...(['reveal', 'revealToAssistants'] as const).flatMap((key) =>
        (rule[key] ?? []).flatMap((field, index) =>
          checkName('masked field', field, revealable, [...path, key, index]),
        ),
      ),
    ];
  });
}

export function checkFieldsOfRoles(settings: Settings, catalog: Catalog): Finding[] {
  return Object.entries(settings.roles).flatMap(([name, role]) =>
    checkRole(settings, catalog, role, ['roles', name]),
  );
}
