import { z } from 'zod';
import { compile, RULE_VARIABLES, type Use } from './cel/compile.ts';
import { expressionsIn } from './cel/template.ts';
import { approval, duration, name } from './kinds/common-keys.ts';
import { parseNumber } from './number.ts';
import type { Values } from './value.ts';
import type { Change } from './writes.ts';

export const WRITE_VERBS = ['create', 'update', 'delete', 'write'] as const;
const VERBS = [...WRITE_VERBS, 'action', 'connector', 'email'] as const;

const target = z
  .strictObject({
    create: name.optional(),
    update: name.optional(),
    delete: name.optional(),
    write: name.optional(),
    fields: z.array(name).min(1).optional(),
    action: name.optional(),
    connector: name.optional(),
    email: z.literal(true).optional(),
  })
  .refine(
    (given) => VERBS.filter((verb) => verb in given).length === 1,
    `Name exactly one of ${VERBS.join(', ')}. For several, write a list`,
  )
  .refine((given) => !given.fields || given.create || given.update || given.write, {
    path: ['fields'],
    message: 'Only "create", "update" and "write" take fields',
  });

const expression = z.union([z.string().min(1), z.number()]).transform(String);

const budget = z.strictObject({
  sum: expression.optional(),
  max: expression.refine((text) => parseNumber(text)?.gte(0), 'Write a number that is not negative'),
  per: duration,
  by: expression.optional(),
});

export const ruleSchema = z
  .strictObject({
    on: z.union([target, z.array(target).min(1)]).transform((given) => [given].flat()),
    when: z
      .union([z.string().min(1), z.boolean()])
      .transform(String)
      .optional(),
    budget: budget.optional(),
    refuse: z.string().trim().min(1).optional(),
    approval: approval.optional(),
  })
  .refine(
    (rule) => !rule.refuse !== !rule.approval,
    'Say what the rule does, with either "refuse" or "approval"',
  );

export type Rule = z.output<typeof ruleSchema>;
export type Target = Rule['on'][number];
export type Verb = (typeof VERBS)[number];

/** An effect, as rules see it. An email has no name. */
export type Deed =
  { changes: Change[] } | { verb: 'action' | 'connector' | 'email'; name: string; values: Values };

export function verbOf(given: Target): { verb: Verb; name: string } {
  const verb = VERBS.find((each) => each in given) ?? 'write';

  return { verb, name: verb === 'email' ? '*' : (given[verb] ?? '*') };
}

/** Each bare expression of the rule, with its place in it. */
export function expressionsOf(rule: Rule): { path: string[]; source: string }[] {
  const { when } = rule;
  const { sum, by } = rule.budget ?? {};
  const { count } = rule.approval ?? {};
  const all = [
    { path: ['when'], source: when },
    { path: ['budget', 'sum'], source: sum },
    { path: ['budget', 'by'], source: by },
    { path: ['approval', 'count'], source: typeof count === 'string' ? expressionsIn(count)[0] : undefined },
  ];

  return all.flatMap(({ path, source }) => (source === undefined ? [] : { path, source }));
}

export function usesInRule(source: string): Use[] {
  return compile(source, RULE_VARIABLES).uses;
}

/** False for an expression that is not valid. */
export function namesOnly(source: string, variables: string[]): boolean {
  try {
    return usesInRule(source).every(([variable]) => variables.includes(variable));
  } catch {
    return false;
  }
}

/** Whether a budget's `by` holds no value of a record. */
export function isByUser(by: string): boolean {
  return namesOnly(by, ['user', 'now']);
}
