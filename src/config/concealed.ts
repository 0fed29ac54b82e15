import type { Catalog } from '../definition/catalog.ts';
import { type Concealed, type FieldNames, fieldsIn, withDerived } from '../definition/masks/lineage.ts';
import type { FieldRef } from '../definition/masks/mask.ts';
import type { Role, Settings } from './settings.ts';

type Entry = Settings['collections'][string];

function byCollection({ collections }: Settings, namesOf: (entry: Entry) => string[]): FieldNames {
  return Object.fromEntries(Object.entries(collections).map(([name, entry]) => [name, namesOf(entry)]));
}

/** What the settings say of the collections' fields, for everybody. */
export function fieldNamesOf(
  settings: Settings,
): Record<'hiddenFields' | 'maskedFields' | 'plainFields', FieldNames> {
  return {
    hiddenFields: byCollection(settings, ({ hiddenFields }) => hiddenFields),
    maskedFields: byCollection(settings, ({ maskedFields }) => Object.keys(maskedFields)),
    plainFields: byCollection(settings, ({ plainFields }) => plainFields),
  };
}

export function masksIn({ collections }: Settings): Concealed[] {
  return Object.entries(collections).flatMap(([collection, { maskedFields }]) =>
    Object.entries(maskedFields).map(([field, mask]) => ({ collection, field, mask })),
  );
}

/** The fields that one key of a role's rules names. Under `"*"`, that is in each collection which has them and no rule. */
export function fieldsOfRole(
  { collections: rules }: Pick<Role, 'collections'>,
  key: 'hiddenFields' | 'reveal' | 'revealToAssistants',
  catalog: Catalog | undefined,
): Concealed[] {
  const { '*': others, ...named } = rules;
  const wanted = new Set(others?.[key]?.map((field) => field.toLowerCase()));
  const rest = [...(catalog?.collections.values() ?? [])].filter(({ name }) => !Object.hasOwn(named, name));

  return fieldsIn(
    Object.fromEntries([
      ...Object.entries(named).map(([name, rule]) => [name, rule[key] ?? []]),
      ...rest.map(({ name, fields }) => [
        name,
        fields.map((field) => field.name).filter((field) => wanted.has(field.toLowerCase())),
      ]),
    ]),
  );
}

/** By `fieldKey`: these fields, and those that the database derives from them. */
export function spread(
  settings: Settings,
  catalog: Catalog | undefined,
  named: Concealed[],
  except: FieldRef[] = [],
): Map<string, Concealed> {
  const plain = fieldsIn(fieldNamesOf(settings).plainFields);

  return withDerived(named, catalog?.lineage?.columns, [...plain, ...except]);
}

/** The fields that are masked, or hidden from some role: steps may read them, and some people may not. */
export function guardedFields(settings: Settings, catalog: Catalog | undefined): Map<string, Concealed> {
  const ofRoles = Object.values(settings.roles).flatMap((role) =>
    fieldsOfRole(role, 'hiddenFields', catalog),
  );

  return spread(settings, catalog, [...ofRoles, ...masksIn(settings)]);
}

export function hiddenFromAll(settings: Settings, catalog: Catalog | undefined): Map<string, Concealed> {
  return spread(settings, catalog, fieldsIn(fieldNamesOf(settings).hiddenFields));
}
