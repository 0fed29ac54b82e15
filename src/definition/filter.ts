import { z } from 'zod';
import { type Value, valueSchema } from './value.ts';

export const OPERATORS = [
  'Equal',
  'NotEqual',
  'LessThan',
  'GreaterThan',
  'LessThanOrEqual',
  'GreaterThanOrEqual',
  'In',
  'NotIn',
  'Present',
  'Blank',
  'Missing',
  'Like',
  'ILike',
  'Match',
  'StartsWith',
  'EndsWith',
  'Contains',
  'IStartsWith',
  'IEndsWith',
  'IContains',
  'NotContains',
  'NotIContains',
  'LongerThan',
  'ShorterThan',
  'IncludesAll',
  'IncludesNone',
  'Before',
  'After',
  'Past',
  'Future',
  'Today',
  'Yesterday',
  'BeforeXHoursAgo',
  'AfterXHoursAgo',
  'PreviousXDays',
  'PreviousXDaysToDate',
  'PreviousWeek',
  'PreviousWeekToDate',
  'PreviousMonth',
  'PreviousMonthToDate',
  'PreviousQuarter',
  'PreviousQuarterToDate',
  'PreviousYear',
  'PreviousYearToDate',
] as const;

export type Operator = (typeof OPERATORS)[number];

export type FilterLeaf = { field: string; operator: Operator; value?: Value };
export type FilterBranch = { aggregator: 'And' | 'Or'; conditions: Filter[] };
export type Filter = FilterLeaf | FilterBranch;

const MAX_CONDITIONS = 100;

const leaf = z.strictObject({
  field: z.string().min(1),
  operator: z.enum(OPERATORS),
  value: valueSchema.optional(),
});

function leafOrBranchOf(child: z.ZodType<Filter>): z.ZodType<Filter> {
  const conditions = z.array(child).max(MAX_CONDITIONS);

  return z.union([leaf, z.strictObject({ aggregator: z.enum(['And', 'Or']), conditions })]);
}

/** Three levels, spelled out: a recursive schema would put a `$ref` in the tools' JSON Schema. */
export const filterSchema = leafOrBranchOf(leafOrBranchOf(leafOrBranchOf(leaf)));
