import { z } from 'zod';
import { valueSchema } from './value.ts';

export const MAX_LIST_ITEMS = 1000;
export const MAX_LIST_DEPTH = 2;
export const MAX_DECIMALS = 30;

export const FILE_TYPE = /^(\.[\w.-]+|[\w.+-]+\/([\w.+-]+|\*))$/;

const SINGLE_TYPES = ['string', 'number', 'boolean', 'date', 'record', 'file'] as const;

export const FORM_TYPES = [...SINGLE_TYPES, 'list'] as const;

const textOrNumber = z.union([z.string(), z.number()]);
const fileType = z.string().regex(FILE_TYPE, 'Write a type such as application/pdf, image/* or .csv');

/** A field that is no list. */
export const formFieldSchema = z.strictObject({
  type: z.enum(SINGLE_TYPES).default('string'),
  required: z.boolean().default(false),
  enum: z.array(textOrNumber).min(1).optional(),
  label: z.string().optional(),
  description: z.string().optional(),
  default: valueSchema.optional(),
  min: textOrNumber.optional(),
  max: textOrNumber.optional(),
  decimals: z.int().min(0).max(MAX_DECIMALS).optional(),
  collection: z.string().min(1).max(200).optional(),
  accept: z.array(fileType).min(1).optional(),
});

export type FormField = Omit<z.output<typeof formFieldSchema>, 'type'> & {
  type: (typeof FORM_TYPES)[number];
  /** Of a `list`: the form of each item. */
  of?: Form;
};

/** The keys that only some types take. */
const TYPES_BY_KEY = {
  of: ['list'],
  collection: ['record'],
  accept: ['file'],
  min: ['number', 'date'],
  max: ['number', 'date'],
  decimals: ['number'],
} satisfies Partial<Record<keyof FormField, FormField['type'][]>>;

export type Form = { [name: string]: FormField };

function refuseMisfits(field: FormField, context: z.RefinementCtx): void {
  const refuse = (key: string, message: string): void =>
    context.addIssue({ code: 'custom', path: [key], message });
  // The editor saves a draft in which something is still too short.
  const askFor = (message: string): void =>
    context.addIssue({ code: 'too_small', origin: 'object', minimum: 1, path: ['type'], message });

  if (field.type === 'list' && Object.keys(field.of ?? {}).length === 0) {
    askFor('A list needs "of", with the fields of each item');
  }
  if (field.type === 'record' && !field.collection) askFor('A record needs "collection"');
  if (field.type === 'list' && field.enum) refuse('enum', 'Put it on a field under "of"');
  if (field.type === 'file' && field.enum) refuse('enum', 'A file has no choices. Use "accept"');
  if (field.type === 'file' && field.default !== undefined) refuse('default', 'A file has no default');

  for (const [key, types] of Object.entries<string[]>(TYPES_BY_KEY)) {
    if (field[key as keyof FormField] !== undefined && !types.includes(field.type))
      refuse(key, `It belongs to ${types.map((type) => `"type: ${type}"`).join(' or ')}`);
  }
}

/** Whether a form that lacks this field is refused. */
export function mustBeGiven(field: { required: boolean; default?: unknown }): boolean {
  return field.required && (field.default ?? null) === null;
}

function formOf(field: z.ZodType<FormField>): z.ZodType<Form> {
  return z.record(z.string().min(1), field.superRefine(refuseMisfits));
}

function withListsOf(item: z.ZodType<Form>): z.ZodType<Form> {
  return formOf(formFieldSchema.extend({ type: z.enum(FORM_TYPES).default('string'), of: item.optional() }));
}

/** The levels are spelled out: a recursive schema would put a `$ref` in the tools' JSON Schema. */
export const formSchema = withListsOf(withListsOf(formOf(formFieldSchema)));
