import { z } from 'zod';
import { stepId } from './common-keys.ts';
import type { Key } from './kind.ts';

const expression = z.string().min(1);
const requirement = z.strictObject({
  that: expression,
  message: z.string().min(1).optional(),
  otherwise: stepId.optional(),
});

export type Requirement = z.output<typeof requirement>;

/** The keys of every kind that writes or calls. A kind spreads `shape` into its schema, and `keys` into its own. */
export const effect = {
  shape: { require: z.union([expression, requirement]).optional() },
  keys: {
    require: {
      holds: { that: 'expression', message: 'template', otherwise: 'link' },
      isPublic: false,
      label: 'Only if',
      input: { widget: 'requirement' },
    },
  } satisfies Record<string, Key<unknown>>,
};
