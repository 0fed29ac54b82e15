import { randomUUID } from 'node:crypto';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gi;
/** No double is written with more digits, so a longer number was never one. */
const DOUBLE_DIGITS = 17;

export function wouldBeRounded(text: string): boolean {
  const [, whole, decimals] = /^-?(0|[1-9]\d*)(?:\.(\d+))?$/.exec(text) ?? [];
  if (whole === undefined) return false;
  if (decimals === undefined) return !Number.isSafeInteger(Number(whole));

  const digits = (whole + decimals).replace(/^0+/, '');

  return /[1-9]/.test(digits.slice(DOUBLE_DIGITS));
}

/** Puts each number that `JSON.parse` would round in quotes: such a number is a string of digits everywhere else. */
export function quoteLongNumbers(json: string): string {
  return json.replace(STRING_OR_NUMBER, (token) => (wouldBeRounded(token) ? `"${token}"` : token));
}

const NUMBER_MARK = randomUUID();
const MARKED_NUMBER = new RegExp(`"${NUMBER_MARK}([-.\\d]+)"`, 'g');

/** Stands for a JSON number with these digits, which `JSON.stringify` cannot write. */
export function exactNumber(digits: string): string {
  return NUMBER_MARK + digits;
}

export function unquoteExactNumbers(json: string): string {
  return json.replace(MARKED_NUMBER, '$1');
}
