import { z } from 'zod';
import { LEVELS } from '../vocabulary.ts';
import { parseDate } from './date.ts';
import type { Filter } from './filter.ts';
import { duration, name, stepId } from './kinds/common-keys.ts';
import type { Names } from './renames/names.ts';
import { valueSchema, valuesSchema } from './value.ts';

/** In what a case expects, this stands for whatever value is there. */
export const ANY = '(any)';

const MAX_LINES = 2000;
export const MAX_SAVED_CASES = 50;

const text = z.union([z.string(), z.number()]).transform(String).pipe(z.string());

const person = z.strictObject({
  role: name.optional(),
  team: name.optional(),
  level: z.enum(LEVELS).optional(),
  email: z.string().optional(),
  tags: z.record(z.string(), text).optional(),
});

const lineKeys = {
  step: stepId,
  answer: text.optional(),
  values: valuesSchema.optional(),
  confirm: z.boolean().optional(),
  returns: valueSchema.optional(),
  fails: z.string().min(1).optional(),
  after: duration.optional(),
};

/** What "Try it" collects. It names nobody, since it runs under the role of whoever tries it. */
export const walkScript = z.array(z.strictObject(lineKeys)).max(MAX_LINES);

const given = z.record(z.string(), z.record(z.string(), valuesSchema)).optional();

const line = z.strictObject({
  ...lineKeys,
  given,
  as: person.optional(),
  approvers: z.int().min(1).optional(),
  sends: valuesSchema.optional(),
});

export const ENDINGS = ['finished', 'aborted', 'failed', 'waiting', 'refused'] as const;

const expectation = z.strictObject({
  status: z.enum(ENDINGS).optional(),
  error: z.string().min(1).optional(),
  path: z.array(stepId).optional(),
  output: valueSchema.optional(),
  records: z.record(z.string(), z.record(z.string(), valuesSchema.nullable())).optional(),
  created: z.record(z.string(), z.array(valuesSchema)).optional(),
  approvals: z.array(valuesSchema).optional(),
  writes: z.array(valuesSchema).optional(),
  calls: z.array(valuesSchema).optional(),
});

export const testCaseSchema = z.strictObject({
  name,
  workflow: name,
  record: text.optional(),
  as: person.optional(),
  now: z.string().refine(parseDate, 'Write a time such as 2026-03-31T09:00:00Z').optional(),
  given,
  inputs: valuesSchema.optional(),
  script: z.array(line).max(MAX_LINES).optional(),
  expect: expectation.optional(),
});

/** A case that is kept with a workflow of the editor. It names nobody: it runs under the role of whoever runs it. */
export const savedCaseSchema = testCaseSchema.omit({ workflow: true, as: true }).extend({
  script: z
    .array(line.omit({ as: true }))
    .max(MAX_LINES)
    .optional(),
});

/** The rows that a query matched when its case was recorded. */
export interface KeptList {
  collection: string;
  parent?: { collection: string; id: string; relation: string };
  filters?: Filter;
  ids: string[];
}

export type SavedCase = z.output<typeof savedCaseSchema> & {
  lists?: KeptList[];
  /** What the workflow's parts were called when the case was written. */
  names?: Names;
};
export type TestCase = z.output<typeof testCaseSchema>;
export type Line = z.output<typeof line>;
export type Person = z.output<typeof person>;
export type Ending = (typeof ENDINGS)[number];
