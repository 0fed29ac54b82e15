import { tokenize } from '../../db/check-constraints.ts';
import type { TableDescription } from '../../db/description.ts';
import type { Derivation, Lineage } from '../../definition/masks/lineage.ts';
import { derivationsOfView, namesIn, tablesNamedBy } from './view-columns.ts';

function copy(collection: string, field: string, from: string, fromField = field): Derivation {
  return { collection, field, from: [{ collection: from, field: fromField }], kind: 'copy' };
}

function generated({ name: collection, columns }: TableDescription): Derivation[] {
  return columns.flatMap(({ name: field, expression }) => {
    if (expression === undefined) return [];

    const names = namesIn(tokenize(expression));
    const named = columns.filter(({ name }) => name !== field && names.has(name.toLowerCase()));

    return {
      collection,
      field,
      from: named.map(({ name }) => ({ collection, field: name })),
      kind: 'computed',
    };
  });
}

function referring({ name, foreignKeys }: TableDescription): Derivation[] {
  return foreignKeys.flatMap(({ columns, target, targetColumns }) =>
    columns.map((column, at) => copy(name, column, target, targetColumns[at])),
  );
}

/** A parent shows the rows of its heirs, so a column that they share leads both ways. */
function inherited({ name, parents = [] }: TableDescription, all: TableDescription[]): Derivation[] {
  return all
    .filter((table) => parents.includes(table.name))
    .flatMap((parent) =>
      parent.columns.flatMap((column) => [
        copy(name, column.name, parent.name),
        copy(parent.name, column.name, name),
      ]),
    );
}

/** All that these steps lead to from a table, nearest first. */
function reach(start: string, next: (name: string) => string[]): string[] {
  const found = new Set([start]);
  for (const name of found) for (const other of next(name)) found.add(other);

  return [...found].slice(1);
}

export function lineageOf(all: TableDescription[]): Lineage {
  const views = all.filter(({ viewKind }) => viewKind);
  const heirs = all.filter(({ parents }) => parents);
  const parentsOf = (name: string): string[] => heirs.find((heir) => heir.name === name)?.parents ?? [];
  const ancestors = new Map(heirs.map(({ name }) => [name, reach(name, parentsOf)]));
  const shown = new Map(views.map((view) => [view.name, tablesNamedBy(view, all).map(({ name }) => name)]));
  for (const { name, parents = [] } of heirs)
    for (const parent of parents) shown.set(parent, [...(shown.get(parent) ?? []), name]);

  const opaque = new Set(views.filter(({ definition }) => definition === undefined).map(({ name }) => name));
  const rows = [...shown.keys()].map((name): [string, string[] | 'anything'] => {
    const sources = reach(name, (each) => shown.get(each) ?? []);

    return [name, [name, ...sources].some((each) => opaque.has(each)) ? 'anything' : sources];
  });

  return {
    columns: [
      ...all.flatMap((table) => [...generated(table), ...referring(table)]),
      ...heirs.flatMap((heir) => inherited(heir, all)),
      ...views.flatMap((view) => derivationsOfView(view, all)),
    ],
    rows: new Map(rows),
    ancestors,
  };
}
