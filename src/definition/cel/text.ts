import { Decimal } from 'decimal.js';
import { Exact } from '../number.ts';
import type { Operand } from './operand.ts';

/** Gives nothing for arguments that it cannot use. Positions count code points, as CEL's do. */
type TextMethod = (text: string, first?: Operand, second?: Operand) => Operand | undefined;

const WHITE_SPACE = /\p{White_Space}/u;

function positionIn(characters: string[], given: Operand | undefined, absent: number): number | undefined {
  if (given === undefined) return absent;
  if (!(given instanceof Decimal) || !given.isInteger()) return undefined;

  return given.gte(0) && given.lte(characters.length) ? given.toNumber() : undefined;
}

const substring: TextMethod = (text, first, second) => {
  const characters = [...text];
  const start = positionIn(characters, first, 0);
  const end = positionIn(characters, second, characters.length);
  if (start === undefined || end === undefined || start > end) return undefined;

  return characters.slice(start, end).join('');
};

const indexOf: TextMethod = (text, sought, from) => {
  const characters = [...text];
  const start = positionIn(characters, from, 0);
  if (typeof sought !== 'string' || start === undefined) return undefined;

  const found = text.indexOf(sought, characters.slice(0, start).join('').length);

  return new Exact(found === -1 ? -1 : [...text.slice(0, found)].length);
};

const split: TextMethod = (text, separator, limit = new Exact(-1)) => {
  if (typeof separator !== 'string' || !(limit instanceof Decimal) || !limit.isInteger()) return undefined;
  if (limit.isZero()) return [];

  const parts = separator === '' ? [...text] : text.split(separator);
  if (limit.isNegative() || limit.gte(parts.length)) return parts;

  const last = limit.toNumber() - 1;

  return [...parts.slice(0, last), parts.slice(last).join(separator)];
};

/** A pattern that is anchored at the end would take quadratic time. */
const trim: TextMethod = (text) => {
  let [start, end] = [0, text.length];
  while (start < end && WHITE_SPACE.test(text.charAt(start))) start += 1;
  while (start < end && WHITE_SPACE.test(text.charAt(end - 1))) end -= 1;

  return text.slice(start, end);
};

/** The library's own count UTF-16 units, and change letters and spaces that CEL leaves alone. */
export const TEXT_METHODS = new Map<string, TextMethod>([
  ['substring', substring],
  ['indexOf', indexOf],
  ['split', split],
  ['trim', trim],
  ['lowerAscii', (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())],
  ['upperAscii', (text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())],
]);

/** By code point. JavaScript's own order, by UTF-16 unit, puts an emoji before U+E000 to U+FFFF. */
export function orderTexts(left: string, right: string): number {
  if (left === right) return 0;

  let index = 0;
  while (left[index] === right[index]) index += 1;

  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}
