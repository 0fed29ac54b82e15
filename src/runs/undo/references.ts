import type { Layout } from '../../data/write/layout.ts';
import type { Values } from '../../definition/value.ts';

export type LayoutOf = (collection: string) => Layout;

export interface Row {
  collection: string;
  values: Values;
}

function keyIn(values: Values, columns: string[]): string | undefined {
  const key = columns.map((name) => values[name] ?? null);

  return key.includes(null) ? undefined : JSON.stringify(key.map(String));
}

/** Gives a function that finds, among `targets`, the rows to which a row's foreign keys refer. */
export function referencesInto<Target extends Row>(
  targets: Target[],
  layoutOf: LayoutOf,
): (row: Row) => Target[] {
  const indexes = new Map<string, Map<string | undefined, Target>>();

  function indexOn(collection: string, columns: string[]): Map<string | undefined, Target> {
    const name = JSON.stringify([collection, columns]);
    const index =
      indexes.get(name) ??
      new Map(
        targets
          .filter((row) => row.collection === collection)
          .map((row) => [keyIn(row.values, columns), row]),
      );
    indexes.set(name, index);

    return index;
  }

  return ({ collection, values }) =>
    layoutOf(collection).foreignKeys.flatMap(({ columns, target, targetColumns }) => {
      const key = keyIn(values, columns);

      return (key !== undefined && indexOn(target, targetColumns).get(key)) || [];
    });
}

/** The items in their order, except that each comes after those that it needs. In a circle, one has to be first. */
export function afterTheirNeeds<Item>(items: Item[], needsOf: (item: Item) => Item[]): Item[] {
  const seen = new Set<Item>();
  const ordered: Item[] = [];
  const stack = items.toReversed().map((item) => ({ item, isReady: false }));

  for (let next = stack.pop(); next; next = stack.pop()) {
    const { item, isReady } = next;
    if (isReady) ordered.push(item);
    if (seen.has(item)) continue;

    seen.add(item);
    stack.push({ item, isReady: true });
    for (const needed of needsOf(item)) stack.push({ item: needed, isReady: false });
  }

  return ordered;
}
