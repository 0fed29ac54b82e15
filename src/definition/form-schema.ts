import { z } from 'zod';

export const MAX_LIST_ITEMS = 1000;
export const MAX_LIST_DEPTH = 2;

const PLAIN_TYPES = ['string', 'number', 'boolean', 'date'] as const;

export const FORM_TYPES = [...PLAIN_TYPES, 'record', 'list'] as const;

/** A field that holds one value and names no record, as an action's form has them. */
export const formFieldSchema = z.strictObject({
  type: z.enum(PLAIN_TYPES).default('string'),
  required: z.boolean().default(false),
  enum: z
    .array(z.union([z.string(), z.number()]))
    .min(1)
    .optional(),
  label: z.string().optional(),
  description: z.string().optional(),
});

export type FormField = Omit<z.output<typeof formFieldSchema>, 'type'> & {
  type: (typeof FORM_TYPES)[number];
  /** Of a `record`. */
  collection?: string;
  /** Of a `list`: the form of each item. */
  of?: Form;
};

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
  if (field.type !== 'list' && field.of) refuse('of', 'It belongs to "type: list"');
  if (field.type !== 'record' && field.collection) refuse('collection', 'It belongs to "type: record"');
  if (field.type === 'list' && field.enum) refuse('enum', 'Put it on a field under "of"');
}

function formOf(field: z.ZodType<FormField>): z.ZodType<Form> {
  return z.record(z.string().min(1), field.superRefine(refuseMisfits));
}

const single = formFieldSchema.extend({
  type: z.enum([...PLAIN_TYPES, 'record']).default('string'),
  collection: z.string().min(1).max(200).optional(),
});

function withListsOf(item: z.ZodType<Form>): z.ZodType<Form> {
  return formOf(single.extend({ type: z.enum(FORM_TYPES).default('string'), of: item.optional() }));
}

/** The levels are spelled out: a recursive schema would put a `$ref` in the tools' JSON Schema. */
export const formSchema = withListsOf(withListsOf(formOf(single)));
