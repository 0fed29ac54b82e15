import { z } from 'zod';

export const name = z.string().min(1).max(200);
export const stepId = z.string().min(1).max(100);

/** For a schema: what to tell somebody who leaves the value out, or gives one of another type. */
export function advising(advice: string): { error: z.core.$ZodErrorMap } {
  return { error: ({ code }) => (code === 'invalid_type' ? advice : undefined) };
}

const DURATION_ADVICE = 'Write a number and a unit (s, m, h, d or w), such as 2d';

export const duration = z.string(advising(DURATION_ADVICE)).regex(/^[1-9]\d{0,4}[smhdw]$/, DURATION_ADVICE);

export const MAX_APPROVERS = 20;
export const MAX_RETRIES = 20;

export const approval = z.strictObject({
  inbox: name,
  count: z
    .union([
      z.int().min(0).max(MAX_APPROVERS),
      z
        .string()
        .regex(
          /^\$\{\{[\s\S]*\}\}$/,
          `Write a whole number up to ${MAX_APPROVERS} without quotes, or one \${{ }}`,
        ),
    ])
    .optional(),
  roles: z.array(name).min(1).optional(),
});

const escalate = z.strictObject({
  after: duration,
  inbox: name.optional(),
  roles: z.array(name).min(1).optional(),
});
const retry = z.strictObject({ times: z.int().min(1).max(MAX_RETRIES), after: duration });

const common = z.strictObject({
  id: stepId,
  title: z.string().optional(),
  prompt: z.string().optional(),
  mode: z.enum(['auto', 'confirm', 'manual']).optional(),
  next: stepId.optional(),
  on: stepId.optional(),
  automaticCompletion: z.boolean().optional(),
  ai: z.boolean().optional(),
  assistantMayAnswer: z.boolean().optional(),
  otherPerson: z.boolean().optional(),
  onDecline: stepId.optional(),
  due: duration.optional(),
  onOverdue: stepId.optional(),
  approval: approval.optional(),
  retry: retry.optional(),
  onError: stepId.optional(),
  /** What an imported diagram shows here and the step does not do. Each is an error until it is removed. */
  unresolved: z.array(z.string().min(1)).optional(),
  remind: duration.optional(),
  escalate: escalate.optional(),
  calendar: name.optional(),
});

export type CommonKeys = z.output<typeof common>;
export type Approval = z.output<typeof approval>;
export type Escalate = z.output<typeof escalate>;
export type Retry = z.output<typeof retry>;
export type Mode = NonNullable<CommonKeys['mode']>;

/** The order of keys is part of the stored format: a file is published again when its parsed text differs. */
export function stepSchemaOf<const Type extends string, Own extends z.ZodRawShape>(type: Type, own: Own) {
  return z.strictObject({ ...common.shape, type: z.literal(type), ...own });
}

/**
 * What a key's value is: `template` has `${{ }}` in any text inside it, `expression` is bare CEL, `link` names a step
 * that the run may go to, and `earlier-step` one whose result is used. A list holds that in each item.
 */
export type Content = 'plain' | 'template' | 'expression' | 'link' | 'earlier-step';

export interface KeyMeaning {
  /** For an object or a list of objects, by their keys. A text alone stands for the first key. */
  holds: Content | Record<string, Content>;
  /** Whether someone who may see a run, but may not edit workflows, is shown it. */
  isPublic: boolean;
}

export const COMMON_KEYS: Record<keyof CommonKeys | 'type', KeyMeaning> = {
  id: { holds: 'plain', isPublic: true },
  type: { holds: 'plain', isPublic: true },
  title: { holds: 'template', isPublic: true },
  prompt: { holds: 'template', isPublic: true },
  mode: { holds: 'plain', isPublic: true },
  next: { holds: 'link', isPublic: true },
  on: { holds: 'earlier-step', isPublic: true },
  automaticCompletion: { holds: 'plain', isPublic: true },
  ai: { holds: 'plain', isPublic: true },
  assistantMayAnswer: { holds: 'plain', isPublic: true },
  otherPerson: { holds: 'plain', isPublic: true },
  onDecline: { holds: 'link', isPublic: true },
  due: { holds: 'plain', isPublic: true },
  onOverdue: { holds: 'link', isPublic: true },
  approval: { holds: { count: 'template' }, isPublic: true },
  retry: { holds: 'plain', isPublic: true },
  onError: { holds: 'link', isPublic: true },
  unresolved: { holds: 'plain', isPublic: false },
  remind: { holds: 'plain', isPublic: true },
  escalate: { holds: 'plain', isPublic: true },
  calendar: { holds: 'plain', isPublic: true },
};
