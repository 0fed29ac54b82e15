import type { TableDescription } from '../../db/description.ts';
import { type Catalog, isUnread } from '../../definition/catalog.ts';
import type { FieldNames } from '../../definition/masks/lineage.ts';
import { closest } from '../../definition/suggest.ts';

/** The entries of `hiddenFields` that name no column, as `collection.field`. */
export function unmatchedHiddenFields(descriptions: TableDescription[], hiddenFields: FieldNames): string[] {
  return Object.entries(hiddenFields).flatMap(([collection, fields]) => {
    const columns = descriptions
      .filter((table) => isSameName(table.name, collection))
      .flatMap((table) => table.columns);
    const unmatched = fields.filter((field) => !columns.some((column) => isSameName(column.name, field)));

    return unmatched.map((field) => `${collection}.${field}`);
  });
}

/** A hidden field that matches nothing was meant for some column, so each table that it may have meant is withheld. */
export function whyInDoubt(
  table: TableDescription,
  all: TableDescription[],
  hiddenFields: FieldNames,
  setting: string,
): string | undefined {
  const hasColumn = (field: string): boolean => table.columns.some(({ name }) => isSameName(name, field));
  const mayBeMeant = Object.entries(hiddenFields).some(([collection, fields]) => {
    if (isSameName(table.name, collection)) return !fields.every(hasColumn);
    if (fields.length === 0 || all.some(({ name }) => isSameName(name, collection))) return false;

    const isUnhidden = (field: string): boolean =>
      hasColumn(field) && !isHidden(hiddenFields, table.name, field);

    return fields.some(isUnhidden) || closest(collection, [table.name]) !== undefined;
  });

  return mayBeMeant
    ? `an entry of ${setting} matches nothing, and may be meant for one of its columns`
    : undefined;
}

/** A hidden field written in another letter case must still hide. */
function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function isHidden(hiddenFields: FieldNames, collection: string, field: string): boolean {
  return Object.entries(hiddenFields).some(
    ([name, fields]) => isSameName(name, collection) && fields.some((each) => isSameName(each, field)),
  );
}

/** Nothing can be said of an entry for a database that has not been reached. */
export function inReadDatabases(names: FieldNames, known: Pick<Catalog, 'databases' | 'unread'>): FieldNames {
  return Object.fromEntries(Object.entries(names).filter(([collection]) => !isUnread(known, collection)));
}
