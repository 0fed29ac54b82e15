import { z } from 'zod';
import type { ListQuery, Page } from '../data/records.ts';
import { countInDigits } from '../definition/counts.ts';
import { type Filter, leafSchema } from '../definition/filter.ts';
import { CountersignError } from '../errors.ts';
import type { RecordPage } from './code/action.ts';

const MAX_LISTED = 1000;

const filter: z.ZodType<Filter> = z.lazy(() =>
  z.union([leafSchema, z.strictObject({ aggregator: z.enum(['And', 'Or']), conditions: z.array(filter) })], {
    error: 'must be { field, operator, value } with a known operator, or { aggregator, conditions }',
  }),
);

const querySchema = z.strictObject({
  search: z.string().optional(),
  shouldSearchInRelation: z.boolean().optional(),
  filters: filter.optional(),
  sort: z.strictObject({ field: z.string(), ascending: z.boolean().default(true) }).optional(),
  fields: z.array(z.string()).optional(),
  pagination: z
    .strictObject({ size: z.int().min(1).max(MAX_LISTED), number: z.int().min(1).default(1) })
    .optional(),
  enableCount: z.boolean().optional(),
});

export function recordPageOf({ records, totalCount }: Page): RecordPage {
  return { records: records.map(({ values }) => values), recordIds: records.map(({ id }) => id), totalCount };
}

/** Plain JavaScript hands over a Date or `undefined`, and means what JSON makes of them. */
export function asJson<Given>(given: Given): Given {
  return JSON.parse(JSON.stringify(given));
}

function parseQuery(given: object | undefined): ListQuery {
  const entries = Object.entries(asJson(given ?? {})).filter(([, value]) => value !== null);
  const parsed = querySchema.safeParse(Object.fromEntries(entries));
  if (parsed.success) return parsed.data;

  const reasons = parsed.error.issues.map(({ path, message }) => [...path.map(String), message].join(': '));
  const keys = Object.keys(querySchema.shape).join(', ');
  throw new CountersignError(
    'invalid_input',
    `The query is not valid. ${reasons.join('; ')}. It takes ${keys}.`,
  );
}

/** The page that was asked for, or else every match: code that loops over a list must not get a part of it. */
export async function listForAction(
  given: object | undefined,
  read: (query: ListQuery) => Promise<Page>,
): Promise<RecordPage> {
  const query = parseQuery(given);
  const page = await read({ pagination: { size: MAX_LISTED + 1, number: 1 }, ...query });
  if (page.records.length <= MAX_LISTED) return recordPageOf(page);

  throw new CountersignError(
    'too_large',
    `More than ${countInDigits(MAX_LISTED)} records match. Narrow the list with \`filters\`, or read it with \`pagination\`.`,
  );
}
