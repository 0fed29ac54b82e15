import { fitsDouble, plainDecimal } from '../../db/decimal.ts';
import type { Value } from '../../definition/value.ts';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function isLongNumber(token: string): boolean {
  const decimal = plainDecimal(token);
  if (decimal === undefined) return false;

  return !fitsDouble(decimal) || (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)));
}

/** `JSON.parse` would round a long number, so those are quoted first. */
export function parseExactJson(text: string): Value | undefined {
  try {
    return JSON.parse(
      text.replace(STRING_OR_NUMBER, (token) => (isLongNumber(token) ? `"${token}"` : token)),
    );
  } catch {
    return undefined;
  }
}

/** Whether two documents are shown as this value: a long number looks like a string, and JSON's null like NULL. */
export function isAmbiguous(value: Value): boolean {
  const tokens = JSON.stringify(value).match(STRING_OR_NUMBER) ?? [];

  return value === null || tokens.some((token) => token.startsWith('"') && isLongNumber(token.slice(1, -1)));
}

/** The text of a document that replaces `earlier`, in which what was a number stays one. NULL is `null`. */
export function jsonInPlaceOf(earlier: string, value: Value): string | null {
  if (value === null) return earlier.trim() === 'null' ? 'null' : null;

  const before: string[] = earlier.match(STRING_OR_NUMBER) ?? [];
  const wasNumber = new Map<string, boolean[]>();

  // The same digits may stand as a number in one place and as a string in another. They are taken in their order.
  for (const token of before) {
    const digits = token.replace(/^"|"$/g, '');
    if (isLongNumber(digits)) wasNumber.set(digits, [...(wasNumber.get(digits) ?? []), digits === token]);
  }

  return JSON.stringify(value).replace(STRING_OR_NUMBER, (token, offset: number, text: string) => {
    const digits = token.slice(1, -1);
    const isNumber = token.startsWith('"') && wasNumber.get(digits)?.shift();

    return isNumber && text[offset + token.length] !== ':' ? digits : token;
  });
}
