import type { Cascade, Column, TableDescription } from '../../db/description.ts';
import type { Table } from './table.ts';

/** A table whose rows a foreign key deletes or alters along with those of another. */
export interface Dependent extends Omit<Cascade, 'holder'> {
  /** One that is no collection has no key. */
  table: Table;
  /** Its rows only tie two records together. */
  isLink: boolean;
}

/** By the name of the table that is written. */
export type Dependents = ReadonlyMap<string, Dependent[]>;

/** A pair of foreign keys and nothing else, which needs no key to be a link. */
function holdsOnlyLinks({ foreignKeys, columns }: TableDescription): boolean {
  const linking = foreignKeys.flatMap((key) => key.columns);

  return foreignKeys.length === 2 && columns.every(({ name }) => linking.includes(name));
}

export function findDependents(
  descriptions: TableDescription[],
  collections: ReadonlyMap<string, Table>,
  visibleColumns: (description: TableDescription) => Map<string, Column>,
): Dependents {
  const links = [...collections.values()].flatMap((table) => [...table.links.values()]);
  const joinTables = new Set(links.map(({ through }) => through?.table));
  const holders = new Set(descriptions.flatMap(({ cascades }) => cascades.map(({ holder }) => holder)));
  const tables = new Map<string, Table>();

  for (const description of descriptions.filter(({ name }) => holders.has(name))) {
    const { name } = description;
    const columns = visibleColumns(description);
    tables.set(name, collections.get(name) ?? { name, columns, key: [], links: new Map(), description });
  }

  function dependentOf({ holder, ...cascade }: Cascade): Dependent[] {
    const table = tables.get(holder);
    if (!table) return [];

    const isLink = joinTables.has(table) || (table.key.length === 0 && holdsOnlyLinks(table.description));

    return [{ ...cascade, table, isLink }];
  }

  return new Map(descriptions.map(({ name, cascades }) => [name, cascades.flatMap(dependentOf)]));
}
