import { z } from 'zod';
import { CountersignError } from '../errors.ts';
import type { Operation } from './operation.ts';

const MAX_INPUT_DEPTH = 32;

type JsonSchema = z.core.JSONSchema.JSONSchema;

const schemas = new WeakMap<z.ZodType, JsonSchema>();

export function inputJsonSchema({ input }: Operation): JsonSchema {
  const schema = schemas.get(input) ?? z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  schemas.set(input, schema);

  return schema;
}

function allows(schema: JsonSchema | boolean | undefined, type: 'string' | 'null'): boolean {
  if (typeof schema !== 'object') return true;

  const alternatives = schema.anyOf ?? schema.oneOf;

  return alternatives
    ? alternatives.some((each) => allows(each, type))
    : [schema.type ?? type].flat().includes(type);
}

/** Queries carry only text, and models often send a number or an object as text, or null for "left out". */
function asDeclared(value: unknown, schema: JsonSchema | boolean | undefined): unknown {
  if (value === null && !allows(schema, 'null')) return undefined;
  if (typeof value !== 'string' || allows(schema, 'string')) return value;

  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function assertWithinLimits(value: unknown, name: string, depth: number): void {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new CountersignError(
      'invalid_input',
      `${name} holds a number too large for JSON to carry exactly: send it as a string.`,
    );
  }
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_INPUT_DEPTH) {
    throw new CountersignError(
      'invalid_input',
      `${name} is nested more than ${MAX_INPUT_DEPTH} levels deep.`,
    );
  }

  for (const each of Object.values(value)) assertWithinLimits(each, name, depth + 1);
}

/** Of a union's alternatives, the one that came nearest says best what is wrong. */
function describe(issue: z.core.$ZodIssue, parents: PropertyKey[] = []): string {
  const path = [...parents, ...issue.path];
  const isShapeUnion =
    issue.code === 'invalid_union' && issue.errors.flat().some((each) => each.path.length > 0);
  const nearest = isShapeUnion ? issue.errors.toSorted((a, b) => a.length - b.length)[0]?.[0] : undefined;
  if (nearest) return describe(nearest, path);

  return path.length === 0 ? issue.message : `${path.join('.')}: ${issue.message}`;
}

/** A filter that is ignored would list more than was asked for. */
function assertKnown(given: object, known: string[]): void {
  const unknown = Object.entries(given).find(([name, value]) => value !== undefined && !known.includes(name));
  if (!unknown) return;

  throw new CountersignError(
    'invalid_input',
    `Unrecognized key: ${JSON.stringify(unknown[0].slice(0, 100))}. This call takes ${known.join(', ') || 'none'}.`,
  );
}

export function readInput(operation: Operation, given: unknown = {}): unknown {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new CountersignError('invalid_input', 'The arguments must be a JSON object.');
  }

  const { properties = {} } = inputJsonSchema(operation);
  if (operation.method === 'GET') assertKnown(given, Object.keys(properties));

  const entries = Object.entries(given).map(([name, value]) => {
    if (!Object.hasOwn(properties, name)) return [name, value];

    const declared = asDeclared(value, properties[name]);
    assertWithinLimits(declared, name, 1);

    return [name, declared];
  });

  const parsed = operation.input.safeParse(Object.fromEntries(entries));
  if (parsed.success) return parsed.data;

  const reasons = parsed.error.issues.slice(0, 5).map((issue) => describe(issue).slice(0, 1000));
  throw new CountersignError('invalid_input', `${reasons.join('; ')}.`);
}
