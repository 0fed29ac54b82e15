import { z } from 'zod';
import { ALL_OPERATORS, filterSchema } from '../../definition/filter.ts';
import { valuesSchema } from '../../definition/value.ts';
import { operation, READ_ONLY } from '../operation.ts';
import { MAX_NAME_LENGTH, MAX_PAGE, nothing, recordId, withoutNul } from './fields.ts';
import { withOperatorsOnce } from './operator-table.ts';

export const MAX_RECORD_IDS = 500;

export const name = withoutNul.min(1).max(MAX_NAME_LENGTH);

export const collectionName = name;
export const relationName = name.describe('From describeCollection');

/** Models send nested numbers and booleans as text too, and null for "left out". */
export function orItsText<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((given: z.input<Schema> | string | null) => {
    if (typeof given !== 'string') return given ?? undefined;
    if (/^(true|false)$/i.test(given)) return given.toLowerCase() === 'true';

    return /^\d+$/.test(given) ? Number(given) : given;
  }, schema);
}

const checkedFilter = filterSchema as z.ZodType<z.output<typeof filterSchema>, Record<string, unknown>>;

export const filtersAsInList = z
  .record(z.string(), z.unknown())
  .pipe(checkedFilter)
  .optional()
  .describe('As in the tool list');
/** The server checks it: see `checked-inputs.ts`. */
export const timeZone = z.string().optional().describe("The user's, such as Europe/Paris");

export const segment = name.optional().describe('A named filter');

/** A model is shown one level of the filter, which costs a quarter of the tokens. All three are checked. */
const filters = z
  .record(z.string(), z.unknown())
  .meta({
    properties: {
      field: { type: 'string', description: 'A field, or relation:field' },
      operator: { type: 'string', enum: [...ALL_OPERATORS] },
      value: {
        description:
          'A list for In and NotIn. Has and HasNone take a relation as field, and an optional filter on its records',
      },
      aggregator: { type: 'string', enum: ['And', 'Or'] },
      conditions: { type: 'array', items: { type: 'object' } },
    },
  })
  .pipe(checkedFilter)
  .optional()
  .describe('{field, operator, value}, or {aggregator, conditions} of these, up to three levels deep');

const query = {
  search: z.string().optional().describe('Words that must each occur in some field'),
  shouldSearchInRelation: z.boolean().optional().describe('Also search the fields of to-one relations'),
  filters,
  timeZone,
  sort: z
    .strictObject({
      field: z.string().min(1).describe('A field, or relation:field'),
      ascending: orItsText(z.boolean().default(true)),
    })
    .optional(),
  fields: z
    .array(z.string().min(1))
    .max(1000)
    .optional()
    .describe('Fields, or relation:field. Default: all its own'),
  pagination: z
    .strictObject({
      size: orItsText(z.int().min(1).max(MAX_PAGE).default(15)),
      number: orItsText(z.int().min(1).max(1_000_000_000).default(1)),
    })
    .optional(),
  enableCount: z.boolean().optional().describe('Also return totalCount'),
};

const page = z.object({
  records: z.array(valuesSchema),
  recordIds: z.array(z.string()).describe('The id of each record, in the same order'),
  totalCount: z.number().optional(),
});

export const permissions = z.array(z.enum(['read', 'create', 'update', 'delete', 'propose']));

export const describeCollection = operation({
  name: 'describeCollection',
  summary: 'Describe the fields, relations and actions of a collection',
  method: 'GET',
  path: '/api/data/collection',
  access: { tool: 'describeCollection', scopes: ['mcp:read'] },
  input: z.object({ collectionName }),
  output: z.object({
    collection: z.string(),
    fields: z.array(
      z.object({
        name: z.string(),
        type: z.string(),
        operators: z.array(z.string()),
        isPrimaryKey: z.boolean(),
        isReadOnly: z.boolean(),
        isProposable: z
          .boolean()
          .optional()
          .describe('Your role cannot write it, but proposeChange can set it'),
        isRequired: z.boolean(),
        isSortable: z.boolean(),
        isMasked: z.boolean().optional().describe('You get •••• in its place. Never send that back'),
        enumValues: z.array(z.string()).optional(),
      }),
    ),
    relations: z.array(
      z.object({
        name: z.string(),
        type: z.enum(['many-to-one', 'one-to-one', 'one-to-many', 'many-to-many']),
        targetCollection: z.string(),
        onlyFollowedBecause: z.string().optional(),
      }),
    ),
    actions: z.array(
      z.object({
        name: z.string(),
        type: z.enum(['single', 'bulk', 'global']),
        description: z.string().nullable(),
        hasForm: z.boolean(),
      }),
    ),
    segments: z.array(z.string()),
    can: permissions,
  }),
  blocks: ({ fields, ...rest }) => [{ ...rest, ...withOperatorsOnce(fields) }],
  audit: { type: 'read', label: (input) => `described the collection "${input.collectionName}"` },
  listing: {
    title: 'Describe a collection',
    description:
      'Describes a collection (a table): its fields, the filter operators of each type, its relations, segments and ' +
      'actions, and what you can do with it. Call it before you filter or write. proposeChange can set a read-only field that isProposable. ' +
      'getOverview names the collections.',
    annotations: READ_ONLY,
  },
});

export const list = operation({
  name: 'list',
  summary: 'Find records of a collection',
  method: 'POST',
  path: '/api/data/list',
  access: { tool: 'list', scopes: ['mcp:read'] },
  input: z.strictObject({
    collectionName,
    ...query,
    segment,
  }),
  output: page,
  audit: { type: 'read', label: (input) => `listed records of "${input.collectionName}"` },
  listing: {
    title: 'Find records',
    description:
      'Finds records (rows) of a collection, by search words or filters, a page at a time. recordIds holds the ids that the other tools take, with | in a composite key. Decimals come as exact strings, and a very long value is cut, with a mark. For ' +
      'totals and rankings, use aggregate.',
    annotations: READ_ONLY,
  },
});

export const listRelated = operation({
  name: 'listRelated',
  summary: 'Find the records that are related to one record',
  method: 'POST',
  path: '/api/data/list-related',
  access: { tool: 'listRelated', scopes: ['mcp:read'] },
  input: z.strictObject({
    collectionName,
    relationName,
    parentRecordId: recordId,
    ...query,
  }),
  output: page,
  audit: {
    type: 'read',
    label: (input) => `listed the "${input.relationName}" of a record of "${input.collectionName}"`,
  },
  listing: {
    title: 'Find related records',
    description:
      "Finds the records that a relation leads to from one record, such as a customer's orders. collectionName and " +
      'parentRecordId name that one record. The rest applies to the related records, as in the tool list.',
    annotations: READ_ONLY,
  },
});

export const listCollections = operation({
  name: 'listCollections',
  summary: 'List the collections that your role may read',
  method: 'GET',
  path: '/api/data/collections',
  access: 'person',
  input: nothing,
  output: z.object({
    items: z.array(
      z.object({
        name: z.string(),
        primaryKey: z.array(z.string()),
        fields: z.array(z.string()).describe("In the table's order"),
        segments: z.array(z.string()),
        can: permissions,
        isScoped: z.boolean().describe('Whether your role sees only some of its records'),
      }),
    ),
    nextCursor: z.null(),
  }),
});

export const getRecord = operation({
  name: 'getRecord',
  summary: 'Read one record, with its values uncut',
  method: 'GET',
  path: '/api/data/record',
  access: 'person',
  input: z.object({ collectionName, recordId: recordId.or(z.literal('')) }),
  output: z.object({
    id: z.string(),
    label: z.string().optional(),
    values: valuesSchema,
  }),
  audit: { type: 'read', label: (input) => `read a record of "${input.collectionName}"` },
});
