import { z } from 'zod';
import { CountersignError } from '../errors.ts';
import { parseDate } from './date.ts';
import { parseNumber, toJsonNumber } from './number.ts';
import type { Facts, FieldType, Value, Values } from './value.ts';

export const formFieldSchema = z.strictObject({
  type: z.enum(['string', 'number', 'boolean', 'date']).default('string'),
  required: z.boolean().default(false),
  enum: z
    .array(z.union([z.string(), z.number()]))
    .min(1)
    .optional(),
  label: z.string().optional(),
  description: z.string().optional(),
});

export const formSchema = z.record(z.string().min(1), formFieldSchema);

export type FormField = z.output<typeof formFieldSchema>;
export type Form = Record<string, FormField>;

/** Something that holds a value: a field of a record or of a form, or a step's result. */
export interface Slot {
  name: string;
  type?: FieldType;
  enumValues?: string[];
}

/** An action's or a tool's form, which may have types that a workflow's cannot. */
export type OutsideForm = Record<string, { type: string } & Pick<FormField, 'enum'>>;

type Reader = { type: FieldType; expected: string; read: (value: Value) => Value | undefined };

const MAX_NAME_SHOWN = 100;

/** A JSON number past 2^53 was rounded before it got here. */
function isTrustworthy(value: Value): value is number {
  return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function readString(value: Value): Value | undefined {
  if (typeof value === 'string') return value;

  return isTrustworthy(value) || typeof value === 'boolean' ? String(value) : undefined;
}

function readNumber(value: Value): Value | undefined {
  if (isTrustworthy(value)) return value;

  const number = typeof value === 'string' ? parseNumber(value.trim()) : undefined;

  return number && toJsonNumber(number);
}

function readBoolean(value: Value): Value | undefined {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
  if (word === true || word === 'true') return true;

  return word === false || word === 'false' ? false : undefined;
}

function readDate(value: Value): Value | undefined {
  return typeof value === 'string' && parseDate(value.trim()) ? value.trim() : undefined;
}

const READERS: Record<FormField['type'], Reader> = {
  string: { type: 'String', expected: 'text', read: readString },
  number: {
    type: 'Number',
    expected: 'a number, such as 12.5 (send a very large one as a string)',
    read: readNumber,
  },
  boolean: { type: 'Boolean', expected: 'true or false', read: readBoolean },
  date: { type: 'Date', expected: 'a date, such as 2026-03-31 or 2026-03-31T09:00:00Z', read: readDate },
};

function readField(field: FormField, given: Value): { value: Value } | { complaint: string } {
  const isBlank = given === null || (typeof given === 'string' && given.trim() === '');
  if (isBlank) return field.required ? { complaint: 'is required' } : { value: null };

  const { read, expected } = READERS[field.type];
  const value = read(given);
  if (value === undefined) return { complaint: `must be ${expected}` };

  if (field.enum && !field.enum.some((choice) => read(choice) === value)) {
    return { complaint: `must be one of: ${field.enum.join(', ')}` };
  }

  return { value };
}

/** Every field of the form is in the result; an optional one that is absent or blank is null. */
export function readForm(form: Form | undefined, given: Values | undefined): Facts {
  const fields = new Map(Object.entries(form ?? {}));
  const answers = new Map(Object.entries(given ?? {}));
  const values = new Map<string, Value>();
  const complaints: string[] = [];

  const unknown = [...answers.keys()].find((name) => !fields.has(name));
  if (unknown !== undefined) complaints.push(`"${unknown.slice(0, MAX_NAME_SHOWN)}" is not expected.`);

  for (const [name, field] of fields) {
    const outcome = readField(field, answers.get(name) ?? null);
    if ('value' in outcome) values.set(name, outcome.value);
    else complaints.push(`"${name}" ${outcome.complaint}.`);
  }

  if (complaints.length > 0) {
    const valid = fields.size > 0 ? `Valid names: ${[...fields.keys()].join(', ')}.` : 'No values are taken.';
    throw new CountersignError('invalid_input', [...complaints, valid].join(' '));
  }

  return {
    values: Object.fromEntries(values),
    types: Object.fromEntries([...fields].map(([name, field]) => [name, READERS[field.type].type])),
  };
}

export function slotsOf(form: OutsideForm = {}): Slot[] {
  return Object.entries(form).map(([name, field]) => ({
    name,
    type: READERS[field.type as FormField['type']]?.type ?? 'String',
    enumValues: field.enum?.map(String),
  }));
}
