import { countInDigits } from '../../definition/counts.ts';
import type { FieldLeaf } from '../../definition/filter.ts';
import type { Value } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';

const MAX_LIST_LENGTH = 1000;
const MAX_TEXT_LENGTH = 1000;
const MAX_PATTERN_LENGTH = 200;
const MAX_COUNT = 100_000;

/** Back-references and look-around are what no linear-time engine can run. */
const BACKTRACKING_ONLY = /^\\[1-9k]$|^\(\?[^:]$/;

function refusal({ field, operator }: FieldLeaf, expected: string): CountersignError {
  return new CountersignError(
    'invalid_input',
    `${operator} on ${quoted(field)} takes ${expected} as its value.`,
  );
}

export function listOperand(leaf: FieldLeaf): Value[] {
  if (Array.isArray(leaf.value) && leaf.value.length <= MAX_LIST_LENGTH) return leaf.value;

  throw refusal(leaf, `a list of at most ${countInDigits(MAX_LIST_LENGTH)} items`);
}

export function countOperand(leaf: FieldLeaf): number {
  const text = typeof leaf.value === 'object' ? '' : String(leaf.value);
  if (/^\d+$/.test(text) && Number(text) <= MAX_COUNT) return Number(text);

  throw refusal(leaf, `a whole number from 0 to ${countInDigits(MAX_COUNT)}`);
}

function textOperand(leaf: FieldLeaf, maxLength: number): string {
  const text = typeof leaf.value === 'number' ? String(leaf.value) : leaf.value;
  if (typeof text === 'string' && text.length <= maxLength && !text.includes('\0')) return text;

  throw refusal(leaf, `text of at most ${countInDigits(maxLength)} characters, none of them NUL,`);
}

/** A LIKE pattern that matches the text itself. */
export function literalOperand(leaf: FieldLeaf): string {
  return textOperand(leaf, MAX_TEXT_LENGTH).replace(/[\\%_]/g, '\\$&');
}

/** A backslash that escapes no wildcard and no backslash stands for itself. */
export function likeOperand(leaf: FieldLeaf): string {
  return textOperand(leaf, MAX_TEXT_LENGTH).replace(/\\[\\%_]?/g, (token) => token.padEnd(2, '\\'));
}

export function patternOperand(leaf: FieldLeaf): string {
  const pattern = textOperand(leaf, MAX_PATTERN_LENGTH);
  const tokens = pattern.match(/\\.|\(\?./gs) ?? [];
  if (isRegularExpression(pattern) && !tokens.some((token) => BACKTRACKING_ONLY.test(token))) return pattern;

  throw refusal(leaf, 'a regular expression without back-references, look-around or flags');
}

function isRegularExpression(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}
