import type { Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';

function listed(keys: readonly string[], conjunction: 'and' | 'or'): string {
  const quoted = keys.map((key) => `"${key}"`);

  return `${quoted.slice(0, -1).join(', ')} ${conjunction} ${quoted.at(-1)}`;
}

/** For keys that are alternatives. `example` is offered when none is there. */
export function checkOneOf<Key extends string>(
  holder: Partial<Record<Key, unknown>>,
  keys: readonly Key[],
  example: string,
  path: Path = [],
): Finding[] {
  const given = keys.filter((key) => holder[key] !== undefined);
  const [first, second] = given;

  if (first === undefined) {
    return [
      { path, message: `${listed(keys, 'or')} is missing.`, suggestion: `Add one, such as "${example}".` },
    ];
  }
  if (second === undefined) return [];

  const message = `${listed(given, 'and')} do not go together.`;

  return [{ path: [...path, second], message, suggestion: 'Keep one of them.' }];
}

/** For keys that mean nothing where they stand. */
export function refuseKeys<Key extends string>(
  holder: Partial<Record<Key, unknown>>,
  keys: readonly Key[],
  because: string,
  path: Path = [],
): Finding[] {
  return keys
    .filter((key) => holder[key] !== undefined)
    .map((key) => ({
      path: [...path, key],
      message: `"${key}" does not belong here, because ${because}.`,
      suggestion: 'Remove it.',
    }));
}
