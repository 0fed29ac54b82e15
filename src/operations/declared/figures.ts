import { z } from 'zod';
import { CALENDAR_UNITS } from '../../definition/calendar.ts';
import { valueSchema } from '../../definition/value.ts';
import { operation, READ_ONLY } from '../operation.ts';
import { collectionName, filtersAsInList, name, orItsText, segment, timeZone } from './records.ts';

const MAX_GROUPS = 1000;

export const aggregate = operation({
  name: 'aggregate',
  summary: 'Count, total or rank the records of a collection',
  method: 'POST',
  path: '/api/data/aggregate',
  access: { tool: 'aggregate', scopes: ['mcp:read'] },
  input: z.strictObject({
    collectionName,
    measures: z
      .array(
        z.strictObject({
          operation: z.enum(['count', 'countDistinct', 'sum', 'avg', 'min', 'max']),
          field: name.optional(),
        }),
      )
      .min(1)
      .max(20),
    groupBy: z
      .array(z.strictObject({ field: name, period: z.enum(CALENDAR_UNITS).optional() }))
      .max(5)
      .default([]),
    filters: filtersAsInList,
    segment,
    timeZone,
    sort: z
      .strictObject({
        by: z.enum(['group', 'value']),
        index: orItsText(z.int().min(0).default(0)),
        ascending: orItsText(z.boolean().default(true)),
      })
      .optional(),
    limit: z.int().min(1).max(MAX_GROUPS).default(MAX_GROUPS),
  }),
  output: z.object({
    rows: z.array(z.object({ group: z.array(valueSchema), values: z.array(valueSchema) })),
    hasMore: z.literal(true).optional().describe('There are groups past the limit'),
  }),
  audit: { type: 'read', label: (input) => `computed figures of "${input.collectionName}"` },
  listing: {
    title: 'Count, total or rank',
    description:
      'Counts, totals or ranks records, exactly. A field may follow to-one relations, as relation:field or ' +
      'relation:relation:field. A period is named by its first day. Rows are sorted by group; for the top five, ' +
      'send sort {by: "value", ascending: false} and limit 5.',
    annotations: READ_ONLY,
  },
});
