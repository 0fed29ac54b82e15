import { hasCode } from '../../../src/errors.ts';
import { counted, humanize } from './names.ts';
import { sizeInWords } from './numbers.ts';

const KEYS_PATH = /^(?:\w+\.)*?([a-z]\w*)(?:\.\d+)*: (.*)$/s;
const TAGS_PATH = /^tags\.(.+?): ((?:Too|Invalid) .*)$/s;

/** What the server says of a value, and what a person is told. The first that fits counts. */
const REASONS: [RegExp, (...found: string[]) => string][] = [
  [/^Too big: expected string .*<=(\d+)/, (_, max) => `takes at most ${counted(Number(max), 'character')}`],
  [/^Too big: expected array .*<=(\d+)/, (_, max) => `takes at most ${counted(Number(max), 'item')}`],
  [/^Too small: expected (string|array) .*>=1\b|received undefined/, () => 'must be filled in'],
  [/^must not contain a NUL/, () => 'holds an invisible character that cannot be stored'],
  // What is left of a schema's words, or the name of a call or of a key.
  [/^(Invalid|Too big|Too small|Unrecognized)|\b(string|integer)\b|\b[a-z]+[A-Z]/, () => 'is not valid'],
];

/** A key is named as its field is. A tag's name is a person's own, and stays as they wrote it. */
function subjectAndReasonOf(text: string): [subject?: string, reason?: string] {
  const [, tag, ofTag] = TAGS_PATH.exec(text) ?? [];
  if (tag) return [`The tag "${tag}"`, ofTag];

  const [, key, reason] = KEYS_PATH.exec(text) ?? [];

  return [key && humanize(key), reason];
}

function reasonInPlainWords(text: string): string {
  const [subject, reason] = subjectAndReasonOf(text);
  if (subject === undefined || reason === undefined) return text;

  const [pattern, say] = REASONS.find(([each]) => each.test(reason)) ?? [];
  const found = pattern?.exec(reason);

  return found && say ? `${subject} ${say(...found)}` : `${subject}: ${reason}`;
}

function refusedInputInPlainWords(message: string): string {
  const reasons = message
    .replace(/^`\w+` holds (\S+), which is a mask/, 'A field holds $1, which is a mask')
    .replace(', none of them NUL', '')
    .replace(/\.$/, '')
    .split('; ');

  return reasons.map(reasonInPlainWords).join('; ') + (message.endsWith('.') ? '.' : '');
}

/** The server's message, without what only a program can use. */
export function inPlainWords(error: Pick<Error, 'message'>): string {
  if (hasCode(error, 'idempotency_conflict'))
    return 'This was sent before with other values, so it was not run again. Close this, and see what came of it.';
  if (hasCode(error, 'step_not_waiting'))
    return 'This step was settled a moment before you answered. Your answer was not used.';
  if (hasCode(error, 'unknown_route'))
    return 'This page and the server are of different releases. Reload the page.';
  if (hasCode(error, 'too_large'))
    return error.message.replace(
      /^A request's body .* (\d+) bytes\.$/,
      (_, bytes) => `This is too much to send at once. The limit is ${sizeInWords(Number(bytes))}.`,
    );

  return hasCode(error, 'invalid_input') ? refusedInputInPlainWords(error.message) : error.message;
}
