import { Decimal } from 'decimal.js';

export const MAX_DIGITS = 400;

/** Sums and products of numbers within `MAX_DIGITS` fit this precision, so they are never rounded. */
export const Exact = Decimal.clone({ precision: 2 * MAX_DIGITS + 1 });

const DECIMAL_TEXT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,4})?$/i;

export function isWithinLimit(number: Decimal): boolean {
  return number.isFinite() && Math.max(number.e, 0) + number.decimalPlaces() < MAX_DIGITS;
}

export function parseNumber(text: string): Decimal | undefined {
  if (text.length > MAX_DIGITS || !DECIMAL_TEXT.test(text)) return undefined;

  const number = new Exact(text);

  return isWithinLimit(number) ? number : undefined;
}

/** A JSON number where that loses nothing, else the digits as text. */
export function toJsonNumber(number: Decimal): number | string {
  if (number.isZero()) return 0;

  const double = number.toNumber();
  const isExact = Math.abs(double) <= Number.MAX_SAFE_INTEGER && number.equals(double);

  return isExact ? double : number.toFixed();
}
