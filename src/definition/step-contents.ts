import type { Path } from './cel/template.ts';
import { kindOf, type Step } from './kinds/all.ts';
import { COMMON_KEYS, type Content, type KeyMeaning } from './kinds/common-keys.ts';
import type { Key } from './kinds/kind.ts';
import type { Value, Values } from './value.ts';

type Change = (value: Value, path: Path) => Value | undefined;

/** The keys of the step's own kind, whether or not the step has them. */
export function ownKeysOf(step: Step): [name: string, key: Key<Step>][] {
  return Object.entries(kindOf(step).keys);
}

export function keysOf(step: Step): [name: string, key: KeyMeaning][] {
  return [...Object.entries(COMMON_KEYS), ...ownKeysOf(step)];
}

function mapKeys(
  values: Values,
  contents: Map<string, KeyMeaning['holds']>,
  wanted: Content,
  change: Change,
  parent: Path,
): Values {
  function mapValue(value: Value, holds: KeyMeaning['holds'] | undefined, path: Path): Value | undefined {
    if (typeof holds === 'object' && typeof value === 'string')
      return mapValue(value, Object.values(holds)[0], path);

    const isWanted = holds === wanted;
    if (isWanted && (wanted === 'template' || !Array.isArray(value))) return change(value, path);
    if (!isWanted && typeof holds !== 'object') return value;

    if (Array.isArray(value)) {
      return value
        .map((item, index) => mapValue(item, holds, [...path, index]))
        .filter((item) => item !== undefined);
    }

    return mapKeys(
      value as Values,
      new Map(Object.entries(holds ?? {}) as [string, Content][]),
      wanted,
      change,
      path,
    );
  }

  const entries = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, mapValue(value, contents.get(name), [...parent, name])]);

  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A copy of the step with each value of that content changed. Where `change` gives nothing, the value is removed. */
export function mapContents(step: Step, content: Content, change: Change): Step {
  const contents = new Map(keysOf(step).map(([name, { holds }]) => [name, holds]));

  return mapKeys(step as Values, contents, content, change, []) as Step;
}

/** Each value of that content in the step, with where it is. */
export function contentsOf(step: Step, content: Content): { value: Value; path: Path }[] {
  const found: { value: Value; path: Path }[] = [];

  mapContents(step, content, (value, path) => {
    found.push({ value, path });

    return value;
  });

  return found;
}
