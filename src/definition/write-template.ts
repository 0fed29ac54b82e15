import { z } from 'zod';
import { filterSchema } from './filter.ts';
import { name } from './kinds/common-keys.ts';
import { valueSchema, valuesSchema } from './value.ts';

export const WRITE_KINDS = ['create', 'update', 'delete'] as const;

export const writeTemplateSchema = z.strictObject({
  create: name.optional(),
  update: name.optional(),
  delete: name.optional(),
  id: z.union([z.string().min(1), z.number()]).optional(),
  as: name.optional(),
  each: z.union([z.string().min(1), z.array(valueSchema)]).optional(),
  set: valuesSchema.optional(),
  increment: valuesSchema.optional(),
  where: filterSchema.optional(),
});

/** A write as the file has it. `Write` is what it becomes once its expressions are evaluated. */
export type WriteTemplate = z.output<typeof writeTemplateSchema>;

/** The checks see to it that a write has exactly one of the three keys. */
export function aimOf(write: WriteTemplate): { kind: (typeof WRITE_KINDS)[number]; collection: string } {
  const kind = WRITE_KINDS.find((each) => write[each] !== undefined) ?? 'update';

  return { kind, collection: write[kind] ?? '' };
}

/** The creations that a later write or step can name, with the collection of each. */
export function creationsIn(writes: WriteTemplate[]): { name: string; collection: string }[] {
  return writes.flatMap(({ create, as, each }) =>
    create !== undefined && as !== undefined && each === undefined ? { name: as, collection: create } : [],
  );
}
