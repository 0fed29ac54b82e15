import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { countInDigits } from '../definition/counts.ts';
import type { Problem } from '../definition/yaml.ts';

const MAX_FILE_BYTES = 2_000_000;

export function readTextFile(dir: string, file: string): string | Problem {
  const path = join(dir, file);

  try {
    if (statSync(path).size > MAX_FILE_BYTES) {
      return { file, line: 1, message: `The file is larger than ${countInDigits(MAX_FILE_BYTES)} bytes.` };
    }

    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));

    // UTF-16 without a byte order mark is valid UTF-8, full of NUL characters.
    return text.includes('\0') ? notUtf8(file) : text;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return notUtf8(file);

    return { file, line: 1, message: `The file cannot be read (${code}).` };
  }
}

function notUtf8(file: string): Problem {
  return { file, line: 1, message: 'The file is not UTF-8 text.', suggestion: 'Save it again as UTF-8.' };
}
