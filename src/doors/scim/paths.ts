import { z } from 'zod';
import { CountersignError } from '../../errors.ts';
import { listOf, valueIn } from './attributes.ts';

/** One step down, such as `emails[type eq "work"]`. */
export interface Segment {
  name: string;
  filter?: Comparison[];
}

export interface Comparison {
  path: Segment[];
  /** Without one, the path only has to lead somewhere. */
  value?: string | boolean;
}

/** A refusal for which RFC 7644 §3.12 has a word. */
export class ScimRefusal extends CountersignError {
  constructor(
    readonly scimType: 'invalidFilter' | 'invalidPath' | 'noTarget',
    message: string,
  ) {
    super('invalid_input', message);
  }
}

const MAX_LENGTH = 2000;
const TEXT = String.raw`"(?:[^"\\\0-\x1f]|\\.)*"`;
const NAME = String.raw`[a-z$][\w$-]*`;
const BRACKETS = String.raw`\[(?:[^"[\]]|${TEXT})*\]`;
const PATH = new RegExp(String.raw`^(?:(urn:[\w:.-]+):)?(${NAME})(${BRACKETS})?(?:\.(${NAME}))?$`, 'i');
const COMPARISON = new RegExp(
  String.raw`([\w$:.-]+(?:${BRACKETS}(?:\.${NAME})?)?)(?: +eq +(${TEXT}|true|false))?(?: +and +(?=\S)|$)`,
  'giy',
);

export function parsePath(text: string): Segment[] {
  // An extension's attributes lie under its schema's name, which may also stand alone.
  if (/^urn:[\w:.-]+:(User|Group)$/i.test(text)) return [{ name: text }];

  const [, schema, name, brackets, part] = (text.length <= MAX_LENGTH && PATH.exec(text)) || [];
  if (!name) throw new ScimRefusal('invalidPath', `"${text.slice(0, 200)}" is not the path of an attribute.`);

  return [
    ...(schema && !/:core:2\.0:/i.test(schema) ? [{ name: schema }] : []),
    { name, filter: brackets ? parseFilter(brackets.slice(1, -1)) : undefined },
    ...(part ? [{ name: part }] : []),
  ];
}

function literalOf(text: string): string | boolean {
  if (!text.startsWith('"')) return text.toLowerCase() === 'true';

  try {
    return z
      .string()
      .regex(/^[^\0]*$/)
      .parse(JSON.parse(text));
  } catch {
    throw new ScimRefusal('invalidFilter', `${text} is not a text that a filter can hold.`);
  }
}

/** `eq` and `and`, which are all that Okta and Entra send. */
export function parseFilter(given: string): Comparison[] {
  const text = given.trim();
  const found = text.length <= MAX_LENGTH ? [...text.matchAll(COMPARISON)] : [];
  const isWhole = found.length > 0 && found.map(([all]) => all).join('') === text;
  if (!isWhole || found.some(([, path, value]) => value === undefined && !path?.endsWith(']')))
    throw new ScimRefusal(
      'invalidFilter',
      'A filter can use "eq" and "and", as in: userName eq "ana@example.com"',
    );

  return found.map(([, path = '', value]) => ({
    path: parsePath(path),
    value: value === undefined ? undefined : literalOf(value),
  }));
}

function valuesAt(parent: unknown, [segment, ...rest]: Segment[]): unknown[] {
  if (!segment) return [parent];

  return listOf(valueIn(parent, segment.name))
    .filter((each) => matches(each, segment.filter))
    .flatMap((each) => valuesAt(each, rest));
}

/** Entra asks `members eq "…"`, and means the member's `value`. */
export function isSame(one: unknown, other: unknown): boolean {
  const plain = (each: unknown): string =>
    JSON.stringify(valueIn(each, 'value') ?? each)
      .replaceAll('"', '')
      .toLowerCase();

  return plain(one) === plain(other);
}

export function matches(attributes: unknown, filter: Comparison[] = []): boolean {
  return filter.every(({ path, value }) =>
    valuesAt(attributes, path).some((found) => value === undefined || isSame(found, value)),
  );
}

/** The text that the filter requires of a plain attribute, by which the store can look a resource up. */
export function requiredOf(filter: Comparison[], name: string): string | undefined {
  const value = filter.find(
    ({ path }) => path.length === 1 && path[0]?.name.toLowerCase() === name.toLowerCase(),
  )?.value;

  return typeof value === 'string' ? value : undefined;
}
