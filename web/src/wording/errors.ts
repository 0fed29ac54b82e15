import { hasCode } from '../../../src/errors.ts';
import { humanize } from './names.ts';
import { sizeInWords } from './numbers.ts';

const KEYS_PATH = /(^|; )(?:\w+\.)*?([a-z]\w*)(?:\.\d+)*: /g;

/** The server's message, without what only a program can use. */
export function inPlainWords(error: Pick<Error, 'message'>): string {
  if (hasCode(error, 'idempotency_conflict'))
    return 'This was sent before with other values, so it was not run again. Close this, and see what came of it.';
  if (hasCode(error, 'step_not_waiting'))
    return 'This step was settled a moment before you answered. Your answer was not used.';
  if (hasCode(error, 'too_large'))
    return error.message.replace(
      /^A request's body .* (\d+) bytes\.$/,
      (_, bytes) => `This is too much to send at once. The limit is ${sizeInWords(Number(bytes))}.`,
    );
  if (hasCode(error, 'invalid_input'))
    return error.message.replace(KEYS_PATH, (_, before, key) => `${before}${humanize(key)}: `);

  return error.message;
}
