import { type Address, ITEM, type Rename } from './mentions.ts';
import type { Named, Names } from './names.ts';

/** By its old name, each thing as it was and as it is. */
export type Pairs = Map<string, [was: Named, is: Named]>;

function looksLike(was: Named, is: Named): boolean {
  return was.type === is.type && (was.title ?? was.trait) === (is.title ?? is.trait);
}

/**
 * A name stands for the same thing, unless it has passed to another while its old bearer is unchanged and in its
 * place. What is gone has become something new of its type: the one with its title, or else the one in its place.
 */
export function paired(before: Named[] = [], after: Named[] = []): Pairs {
  const pairs: Pairs = new Map();
  const free = new Set(after);
  const shiftOf = (was: Named, is: Named): number => after.indexOf(is) - before.indexOf(was);
  const hasPassedItsNameOn = (was: Named, is: Named): boolean =>
    looksLike(was, is) &&
    [0, after.length - before.length].includes(shiftOf(was, is)) &&
    after.some((heir) => heir.name === was.name && !looksLike(was, heir));
  const hasItsPlace = (was: Named, is: Named): boolean => {
    const above = before[before.indexOf(was) - 1];

    return after[after.indexOf(is) - 1] === (above && (pairs.get(above.name)?.[1] ?? above));
  };
  const likenesses: ((was: Named, is: Named) => boolean)[] = [
    hasPassedItsNameOn,
    (was, is) => was.name === is.name,
    (was, is) => was.title !== undefined && looksLike(was, is),
    (was, is) => was.type === is.type && hasItsPlace(was, is),
    (was, is) => was.type === is.type && shiftOf(was, is) === 0,
  ];

  for (const isLike of likenesses) {
    for (const was of before.filter(({ name }) => !pairs.has(name))) {
      const is = [...free].find((each) => isLike(was, each));
      if (!is) continue;

      pairs.set(was.name, [was, is]);
      free.delete(is);
    }
  }

  return pairs;
}

function renamesAmong(of: Rename['of'], owner: Address, before: Named[] = [], after: Named[] = []): Rename[] {
  return [...paired(before, after).values()].flatMap(([was, is]) => {
    const address = [...owner, is.name];
    const isGone = after.every(({ name }) => name !== was.name);

    return [
      ...(isGone ? [{ of, owner, from: was.name, to: is.name }] : []),
      ...renamesAmong('name', is.type === 'list' ? [...address, ITEM] : address, was.fields, is.fields),
      ...renamesAmong(
        'choice',
        is.type === 'condition' ? [...address, 'answer'] : address,
        was.choices,
        is.choices,
      ),
    ];
  });
}

/** Of the names that are gone, owners first. Each is in the names that those before it have given. */
export function renamesBetween(before: Names, after: Names): Rename[] {
  return (['inputs', 'steps'] as const).flatMap((key) =>
    renamesAmong('name', [key], before[key], after[key]),
  );
}
