import { isFile } from '../../definition/file.ts';
import type { Values } from '../../definition/value.ts';
import { loadFile } from '../../forms/files.ts';
import type { StepContext } from '../step-context.ts';

/** A file that is set on a binary column becomes its bytes. They are then part of the change that is approved and logged. */
export async function withFileContents(
  { core, outside, records }: StepContext,
  collection: string,
  values: Values,
): Promise<Values> {
  let written = values;

  for (const [field, value] of Object.entries(values)) {
    if (!isFile(value)) continue;
    if (!records.describe(collection).fields.some(({ name, type }) => name === field && type === 'Binary'))
      continue;

    const { buffer } = await loadFile(core, value, outside.fileAccess());
    written = { ...written, [field]: buffer.toString('base64') };
  }

  return written;
}
