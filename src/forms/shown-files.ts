import { mapFields } from '../definition/fields.ts';
import { type FileValue, filesIn, HANDLE_PREFIX, isFile } from '../definition/file.ts';
import { isValues } from '../definition/value.ts';
import type { RunData } from '../machine/step-data.ts';
import { sha256Of } from './uploads.ts';

function isTextOf(text: string, { fileHandle, size, sha256 }: FileValue): boolean {
  const mayBeContent = size > 0 && text.length === 4 * Math.ceil(size / 3);

  return (
    (text === fileHandle && text.startsWith(HANDLE_PREFIX)) ||
    (mayBeContent && sha256Of(Buffer.from(text, 'base64')) === sha256)
  );
}

function named(part: unknown, files: FileValue[]): unknown {
  if (typeof part === 'string') return files.find((file) => isTextOf(part, file)) ?? part;
  if (Array.isArray(part)) return part.map((item) => named(item, files));

  return isValues(part) && !isFile(part) ? mapFields(part, (item) => named(item, files)) : part;
}

/** Values of a run with each of its files in the place of that file's bytes or its handle. Masks go on before this. */
export function withFilesNamed<Shown>(shown: Shown, { inputs, steps }: RunData): Shown {
  const files = filesIn([inputs.values, Object.values(steps).map(({ answer }) => answer?.values)]);

  return files.length === 0 ? shown : (named(shown, files) as Shown);
}
