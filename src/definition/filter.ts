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

/** Their `field` is a relation, and their `value`, if any, a filter on the records that it leads to. */
export const RELATION_OPERATORS = ['Has', 'HasNone'] as const;
export const ALL_OPERATORS = [...OPERATORS, ...RELATION_OPERATORS] as const;

export type Operator = (typeof OPERATORS)[number];

export type FieldLeaf = { field: string; operator: Operator; value?: Value };
export type RelationLeaf = { field: string; operator: (typeof RELATION_OPERATORS)[number]; value?: Value };
export type FilterLeaf = FieldLeaf | RelationLeaf;
export type FilterBranch = { aggregator: 'And' | 'Or'; conditions: Filter[] };
export type Filter = FilterLeaf | FilterBranch;

const MAX_CONDITIONS = 100;

/** How many groups may lie within each other. */
export const MAX_FILTER_DEPTH = 3;

const WITHOUT_VALUE =
  /^(Present|Blank|Missing|Past|Future|Today|Yesterday|Previous(Week|Month|Quarter|Year)(ToDate)?)$/;

export function takesValue(operator: string): boolean {
  return !WITHOUT_VALUE.test(operator);
}

export const leafSchema = z.strictObject({
  field: z.string().min(1),
  operator: z.enum(ALL_OPERATORS),
  value: valueSchema.optional(),
}) as z.ZodType<FilterLeaf>;

function leafOrBranchOf(child: z.ZodType<Filter>): z.ZodType<Filter> {
  const conditions = z.array(child).max(MAX_CONDITIONS);

  return z.union([leafSchema, z.strictObject({ aggregator: z.enum(['And', 'Or']), conditions })]);
}

/** Three levels, spelled out: a recursive schema would put a `$ref` in the tools' JSON Schema. */
export const filterSchema = leafOrBranchOf(leafOrBranchOf(leafOrBranchOf(leafSchema)));

export const RELATED_FILTER_RULE =
  'takes no value, or a filter on the related records such as { field, operator, value }';

export function isOnRelation(condition: FilterLeaf): condition is RelationLeaf {
  return condition.operator === 'Has' || condition.operator === 'HasNone';
}

/** What the related records must match: nothing if any will do, and `false` if the value is no filter. */
export function relatedFilterOf({ value }: RelationLeaf): Filter | undefined | false {
  return value === undefined ? undefined : (filterSchema.safeParse(value).data ?? false);
}

/** Those within the filters on related records too. */
export function leavesOf(filter: Filter): FilterLeaf[] {
  if ('aggregator' in filter) return filter.conditions.flatMap(leavesOf);

  const related = isOnRelation(filter) && relatedFilterOf(filter);

  return related ? [filter, ...leavesOf(related)] : [filter];
}
