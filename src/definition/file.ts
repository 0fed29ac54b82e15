import { isValues, type Value } from './value.ts';

export const HANDLE_PREFIX = '$uploadedFile:';

/** A file as a run holds it. Its bytes stay in the store, and `sha256` says which they are. */
export type FileValue = { fileHandle: string; name: string; mimeType: string; size: number; sha256: string };

export const FILE_PARTS = ['fileHandle', 'name', 'mimeType', 'size', 'sha256'] as const;

/** No other type is shown by a browser. An SVG can hold a script, and so is not among them. */
const SHOWN_TYPES = ['application/pdf', 'image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export function isFile(value: unknown): value is FileValue {
  return (
    isValues(value) &&
    FILE_PARTS.every((part) => typeof value[part] === (part === 'size' ? 'number' : 'string'))
  );
}

/** What the activity log holds of a file in a column. */
export type FileDigest = Pick<FileValue, 'size' | 'sha256'>;

export function isFileDigest(value: unknown): value is FileDigest {
  return (
    isValues(value) &&
    typeof value.size === 'number' &&
    typeof value.sha256 === 'string' &&
    Object.keys(value).length === 2
  );
}

export function filesIn(value: unknown): FileValue[] {
  if (typeof value !== 'object' || value === null) return [];

  return isFile(value) ? [value] : Object.values(value).flatMap(filesIn);
}

/** A file is given by its handle, or as a run has shown it. */
export function handleOf(given: Value): string {
  return String(isValues(given) ? given.fileHandle : given);
}

export function uploadIdOf(fileHandle: string): string {
  return fileHandle.slice(HANDLE_PREFIX.length).split('.')[0] ?? '';
}

/** Without its parameters, and in lower case. */
export function bareTypeOf({ mimeType }: Pick<FileValue, 'mimeType'>): string {
  return mimeType.replace(/;.*/s, '').toLowerCase();
}

export function isShownInline(file: Pick<FileValue, 'mimeType'>): boolean {
  return SHOWN_TYPES.includes(bareTypeOf(file));
}

/** As HTML's `accept` has them: `application/pdf`, `image/*` or `.csv`. */
export function isAccepted(file: Pick<FileValue, 'name' | 'mimeType'>, accept: string[]): boolean {
  const type = bareTypeOf(file);

  return accept
    .map((each) => each.toLowerCase())
    .some((each) =>
      each.startsWith('.')
        ? file.name.toLowerCase().endsWith(each)
        : each === type || each === type.replace(/\/.*/, '/*'),
    );
}
