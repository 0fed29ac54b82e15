import { z } from 'zod';
import type { Form } from '../../definition/form-schema.ts';
import { valueSchema, valuesSchema } from '../../definition/value.ts';
import { MAX_ID_LENGTH } from '../../vocabulary.ts';

export const MAX_PAGE = 200;
export const MAX_NAME_LENGTH = 200;
const MAX_WAIT_SECONDS = 55;

const ID_RULE =
  'must be a string of 1 to 255 characters, or an integer below 2^53 (send a larger one as a string)';
const RUN_ID_RULE = 'must be a positive integer, as triggerWorkflow returned it';

export const recordId = z
  .union([z.string().min(1, ID_RULE).max(MAX_ID_LENGTH, ID_RULE), z.int(ID_RULE)], ID_RULE)
  .transform(String)
  .refine((id) => !id.includes('\0'), 'must not contain a NUL character');

export const recordIdIfAny = recordId
  .optional()
  .describe("Omit it if the workflow's collectionName is empty");

export const workflowId = z
  .guid('must be a UUID as listWorkflows returns it, not a name')
  .transform((id) => id.toLowerCase());

export const runId = z
  .union([z.string().regex(/^\d{1,16}$/, RUN_ID_RULE), z.number()], RUN_ID_RULE)
  .transform(Number)
  .pipe(z.int(RUN_ID_RULE).positive(RUN_ID_RULE));

/** A run's id in an answer. The server's routes send a number, and tools and the client a string. */
export const runIdAsText = z.union([z.string(), z.number()]).transform(String).pipe(z.string());

export const waitSeconds = z
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(0)
  .describe('Wait so long for an outcome');

export const inputs = valuesSchema
  .optional()
  .describe('By name. A file is a fileHandle; a list may be CSV text');
export const idempotencyKey = z.string().min(1).max(MAX_ID_LENGTH);
export const comment = z.string().max(2000).optional();
export const timestamp = z.iso.datetime();
export const dayOrTime = z.union(
  [z.iso.date(), z.iso.datetime({ offset: true })],
  'must be a day such as 2026-03-01, or a time such as 2026-03-01T09:00:00Z',
);
/** Both ends are included, and a day is the project's. */
export const period = {
  from: dayOrTime.optional().describe('The first day, or a time'),
  to: dayOrTime.optional().describe('The last day, or a time'),
};
export const withoutNul = z
  .string()
  .refine((text) => !text.includes('\0'), 'must not contain a NUL character');
export const nothing = z.object({});

export const cursor = z
  .string()
  .regex(/^\d{1,15}$/, 'must be the nextCursor of the page before')
  .optional();

export const paging = { limit: z.int().min(1).max(MAX_PAGE).default(50), cursor };

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

export const person = z.object({ id: z.number(), email: z.string() });

/** What a field takes, beyond its type and its choices. */
export const fieldRules = {
  default: valueSchema.optional(),
  min: z.union([z.string(), z.number()]).optional(),
  max: z.union([z.string(), z.number()]).optional(),
  decimals: z.number().optional(),
  accept: z.array(z.string()).optional(),
  collection: z.string().optional(),
  /** The form of a list's items. A recursive schema would put a `$ref` in the tools' JSON Schema. */
  of: (z.unknown() as z.ZodType<Form>).optional(),
};

export const form = z.record(
  z.string(),
  z.object({
    type: z.string(),
    required: z.boolean(),
    enum: z.array(z.union([z.string(), z.number()])).optional(),
    label: z.string().optional(),
    description: z.string().optional(),
    ...fieldRules,
  }),
);

export const change = z.object({
  collection: z.string(),
  recordId: z.string().optional(),
  before: valuesSchema.optional(),
  after: valuesSchema.optional(),
  isSoftDelete: z.literal(true).optional(),
  causedBy: z
    .object({ collection: z.string(), recordId: z.string().optional() })
    .optional()
    .describe('The row with which a foreign key takes this one along'),
  isLink: z.literal(true).optional(),
  triggers: z.array(z.string()).optional().describe('The database triggers that it fires'),
  changedByTriggers: z.number().optional(),
});

const fieldSummary = z.object({
  field: z.string(),
  total: z.object({ before: z.string(), after: z.string(), difference: z.string() }).optional(),
  values: z
    .array(z.object({ before: valueSchema.optional(), after: valueSchema.optional(), count: z.number() }))
    .optional(),
  otherCount: z.number().optional(),
});

export const changeSummary = z
  .object({
    count: z.number(),
    isSample: z.boolean().describe('True if only some of the rows are listed beside this'),
    groups: z.array(
      z.object({
        collection: z.string(),
        kind: z.enum(['create', 'update', 'delete']),
        goesAlong: z.boolean(),
        count: z.number(),
        fields: z.array(fieldSummary),
      }),
    ),
  })
  .optional();
