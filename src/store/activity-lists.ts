import { z } from 'zod';
import { valuesSchema } from '../definition/value.ts';
import type { Change } from '../definition/writes.ts';

const ids = z.array(z.string());
const changes = z.array(
  z.looseObject({
    collection: z.string(),
    recordId: z.string().optional(),
    before: valuesSchema.optional(),
    after: valuesSchema.optional(),
    farEnds: z.array(z.object({ collection: z.string(), id: z.string() })).optional(),
    isSoftDelete: z.literal(true).optional(),
  }),
);

function read<Output>(schema: z.ZodType<Output>, text: string): Output | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** An entry that was altered outside Countersign may hold anything, and must not keep the others from being read. */
export function readLists(row: { recordIds: string; changes: string | null }): {
  recordIds: string[];
  changes: Change[] | undefined;
  isDamaged?: true;
} {
  const recordIds = read(ids, row.recordIds);
  const changed = row.changes === null ? undefined : read(changes, row.changes);
  const isDamaged = !recordIds || (row.changes !== null && !changed);

  return { recordIds: recordIds ?? [], changes: changed, ...(isDamaged && { isDamaged }) };
}
