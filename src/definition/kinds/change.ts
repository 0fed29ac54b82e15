import { z } from 'zod';
import { valueSchema, valuesSchema } from '../value.ts';
import { MAX_WRITES } from '../writes.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

export const WRITE_KINDS = ['create', 'update', 'delete'] as const;

const write = z.strictObject({
  create: name.optional(),
  update: name.optional(),
  delete: name.optional(),
  id: z.union([z.string().min(1), z.number()]).optional(),
  as: name.optional(),
  each: z.union([z.string().min(1), z.array(valueSchema)]).optional(),
  set: valuesSchema.optional(),
  increment: valuesSchema.optional(),
});

const schema = stepSchemaOf('change', { writes: z.array(write).min(1).max(MAX_WRITES), ...effect.shape });

/** A write as the file has it. `Write` is what it becomes once its expressions are evaluated. */
export type WriteTemplate = z.output<typeof write>;

/** The checks see to it that a write has exactly one of the three keys. */
export function aimOf(write: WriteTemplate): { kind: (typeof WRITE_KINDS)[number]; collection: string } {
  const kind = WRITE_KINDS.find((each) => write[each] !== undefined) ?? 'update';

  return { kind, collection: write[kind] ?? '' };
}

export const change: StepKind<typeof schema> = {
  schema,
  name: 'Change rows',
  icon: 'database',
  blank: { id: 'change', title: 'Change several rows', writes: [{ update: '' }] },
  keys: {
    writes: {
      holds: { id: 'template', each: 'template', set: 'template', increment: 'template' },
      isPublic: false,
      label: 'Writes',
      input: { widget: 'writes' },
    },
    ...effect.keys,
  },
  mode: { default: 'confirm' },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: () => 'database-write',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  results: () => [{ name: 'created' }],
  check: () => [],
};
