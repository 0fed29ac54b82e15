import { hasCode } from '../../errors.ts';
import { compile, pathOf } from '../cel/compile.ts';
import { exactUsesOf, THE_ROWS } from '../cel/row-uses.ts';
import { parseTemplate } from '../cel/template.ts';
import type { Value } from '../value.ts';
import { distinctFields, type FieldRef } from './mask.ts';

/** Which fields each part of a value comes from. It has the value's shape, as far as the workflow spells that out. */
export type Origin =
  | ({ kind: 'field' } & FieldRef)
  | { kind: 'computed'; from: FieldRef[] }
  | { kind: 'list'; item: Origin }
  /** A map, or a list by position. With a `collection` it is a record, and any other key is a field of that. */
  | { kind: 'parts'; parts: ReadonlyMap<string, Origin>; collection?: string; rest?: Origin }
  /** Fixed texts and expressions in turn: `around` has one more than `between`. */
  | { kind: 'text'; around: string[]; between: Origin[] };

export function computedFrom(from: FieldRef[]): Origin {
  return { kind: 'computed', from: distinctFields(from) };
}

export const NO_FIELD = computedFrom([]);

export function partsOf(parts: Iterable<readonly [string, Origin]>, rest?: Origin): Origin {
  return { kind: 'parts', parts: new Map(parts), rest };
}

export function rowOf(collection: string, fields: string[]): Origin {
  const parts = new Map(fields.map((field) => [field, { kind: 'field' as const, collection, field }]));

  return { kind: 'parts', parts, collection };
}

export function fieldsOf(origin: Origin): FieldRef[] {
  switch (origin.kind) {
    case 'field':
      return [{ collection: origin.collection, field: origin.field }];
    case 'computed':
      return origin.from;
    case 'list':
      return fieldsOf(origin.item);
    case 'parts':
      return [...origin.parts.values(), origin.rest ?? NO_FIELD].flatMap(fieldsOf);
    case 'text':
      return origin.between.flatMap(fieldsOf);
  }
}

export function partAt(origin: Origin, name: string): Origin {
  if (origin.kind === 'list') return name === THE_ROWS ? NO_FIELD : origin.item;
  if (origin.kind !== 'parts') return computedFrom(fieldsOf(origin));

  const { parts, collection, rest = NO_FIELD } = origin;

  return parts.get(name) ?? (collection === undefined ? rest : { kind: 'field', collection, field: name });
}

/** Of a value that has one of these origins. */
export function eitherOf(origins: Origin[]): Origin {
  const drawn = origins.filter((origin) => fieldsOf(origin).length > 0);
  const names = drawn.map((each) =>
    each.kind === 'parts' && !each.collection ? [...each.parts.keys()] : undefined,
  );
  if (drawn.length <= 1) return drawn[0] ?? NO_FIELD;
  if (names.includes(undefined)) return computedFrom(drawn.flatMap(fieldsOf));

  return partsOf(
    names
      .flatMap((each = []) => each)
      .map((name) => [name, eitherOf(drawn.map((each) => partAt(each, name)))]),
  );
}

/** What cannot be parsed fails its step, and so gives no value. */
function ifParsed(find: () => Origin): Origin {
  try {
    return find();
  } catch (error) {
    if (hasCode(error, 'unprocessable')) return NO_FIELD;
    throw error;
  }
}

/** `scope` has the origin of each variable. */
export function originOfExpression(expression: string, scope: Origin): Origin {
  return ifParsed(() => originOfParsed(expression, scope));
}

function originOfParsed(expression: string, scope: Origin): Origin {
  const path = pathOf(compile(expression).tree);
  if (path) return path.reduce(partAt, scope);

  return computedFrom(exactUsesOf(expression).flatMap((use) => fieldsOf(use.reduce(partAt, scope))));
}

function originOfText(template: string, scope: Origin): Origin {
  const around = [''];
  const between: Origin[] = [];

  for (const part of parseTemplate(template)) {
    if ('text' in part) around.splice(-1, 1, part.text);
    else {
      between.push(originOfExpression(part.expression, scope));
      around.push('');
    }
  }

  const [only = NO_FIELD, ...others] = between;

  return between.length === 0 || (others.length === 0 && around.join('') === '')
    ? only
    : { kind: 'text', around, between };
}

export function originOfTemplate(template: Value | undefined, scope: Origin): Origin {
  if (typeof template === 'string') return ifParsed(() => originOfText(template, scope));
  if (typeof template !== 'object' || template === null) return NO_FIELD;

  return partsOf(Object.entries(template).map(([name, part]) => [name, originOfTemplate(part, scope)]));
}
