import { z } from 'zod';
import type { Key } from './kind.ts';

/** The keys of every kind that writes or calls. A kind spreads `shape` into its schema, and `keys` into its own. */
export const effect = {
  shape: { require: z.string().min(1).optional() },
  keys: {
    require: { holds: 'expression', isPublic: false, label: 'Only if', input: { widget: 'expression' } },
  } satisfies Record<string, Key<unknown>>,
};
