import { useQuery } from '@tanstack/react-query';
import { COLLECTIONS } from '../server/lookups.ts';

interface Layout {
  name: string;
  fields: string[];
}

/** An object lists a name such as "2024" first, wherever its column stands. */
function isNumeral(name: string): boolean {
  return /^\d+$/.test(name);
}

/** Values that name no collection, such as the rows that a step found, go by the first that has all their fields. */
export function inTableOrder(names: string[], collections: Layout[] = [], collection?: string): string[] {
  if (!names.some(isNumeral)) return names;

  const table = collections.find(({ name, fields }) =>
    collection === undefined ? names.every((each) => fields.includes(each)) : name === collection,
  );
  const order = new Set([...(table?.fields ?? []), ...names.filter((name) => !isNumeral(name)), ...names]);

  return [...order].filter((name) => names.includes(name));
}

export function useTableOrder(names: string[], collection?: string): string[] {
  return inTableOrder(names, useQuery({ ...COLLECTIONS, enabled: names.some(isNumeral) }).data, collection);
}
