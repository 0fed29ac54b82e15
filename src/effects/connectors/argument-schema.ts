import type { FormField } from '../../definition/form.ts';
import type { Value } from '../../definition/value.ts';
import { exactNumber, wouldBeRounded } from './exact-json.ts';

/** The parts of JSON Schema that say what an argument holds. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: Value[];
  const?: Value;
  description?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

/** A schema may refer to itself. */
const MAX_SCHEMAS_VISITED = 200;
const FORM_TYPES = ['string', 'number', 'boolean'] as const;

function referredTo(root: Schema, reference: string): unknown {
  if (!reference.startsWith('#')) return undefined;

  const keys = reference.split('/').slice(1);

  return keys.reduce<unknown>(
    (parent, key) => Object(parent)[decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~')],
    root,
  );
}

/** The schema, and all that it is made of by reference, choice or combination. */
export function partsOf(schema: unknown, root: Schema): Schema[] {
  const parts = new Set<Schema>([Object(schema)]);

  for (const { $ref, anyOf, oneOf, allOf } of parts) {
    if (parts.size > MAX_SCHEMAS_VISITED) break;

    const inner = [anyOf, oneOf, allOf, typeof $ref === 'string' && referredTo(root, $ref)].flat();
    for (const each of inner) if (each && typeof each === 'object') parts.add(each);
  }

  return [...parts];
}

function choicesOf(part: Schema): Value[] | undefined {
  return part.const === undefined ? part.enum : [part.const];
}

function typesOf(part: Schema): string[] {
  const types = part.type ?? choicesOf(part)?.map((choice) => typeof choice) ?? [];

  return [types].flat().map((type) => (type === 'integer' ? 'number' : type));
}

/** Nothing for an argument that can be neither text, a number nor a boolean. */
export function fieldOf(schema: unknown, root: Schema): Omit<FormField, 'required'> | undefined {
  const parts = partsOf(schema, root);
  const type = FORM_TYPES.find((each) => parts.some((part) => typesOf(part).includes(each)));
  if (!type) return undefined;

  const isChoice = (part: Schema): boolean => [part.anyOf, part.oneOf, part.allOf, part.$ref].some(Boolean);
  const fitting = parts.filter(
    (part) => typesOf(part).includes(type) && (choicesOf(part) || !isChoice(part)),
  );
  const choices = fitting.flatMap((part) => choicesOf(part) ?? []).filter((choice) => typeof choice === type);
  const isClosed = type !== 'boolean' && choices.length > 0 && fitting.every(choicesOf);

  return {
    type,
    enum: isClosed ? ([...new Set(choices)] as FormField['enum']) : undefined,
    description: parts.find(({ description }) => typeof description === 'string')?.description,
  };
}

export function hasLongNumber(value: Value): boolean {
  if (typeof value === 'string') return wouldBeRounded(value);

  return typeof value === 'object' && value !== null && Object.values(value).some(hasLongNumber);
}

/** A long number is held as text. It is sent as a number where the tool takes one and no text. */
export function withExactNumbers(value: Value, schema: unknown, root: Schema): Value {
  const parts = partsOf(schema, root);

  if (typeof value === 'string') {
    return wouldBeRounded(value) && fieldOf(schema, root)?.type === 'number' ? exactNumber(value) : value;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    return value.map((item) => withExactNumbers(item, { anyOf: parts.map(({ items }) => items) }, root));
  }

  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      name,
      withExactNumbers(item, { anyOf: parts.map(({ properties }) => properties?.[name]) }, root),
    ]),
  );
}
