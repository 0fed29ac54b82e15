import { Exact } from '../../definition/number.ts';
import { ANY } from '../../definition/test-case.ts';
import type { Value, Values } from '../../definition/value.ts';

const NUMERAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

function isNested(value: Value | undefined): value is Values {
  return typeof value === 'object' && value !== null;
}

/** A decimal travels as text, so 61.5 is the same as "61.50". */
export function isSame(expected: Value | undefined, got: Value | undefined): boolean {
  if (expected === ANY) return true;
  if (!isNested(expected) || !isNested(got)) {
    const sides = [expected, got].map((side) => (isNested(side) ? '' : String(side)));

    return sides.every((side) => NUMERAL.test(side))
      ? new Exact(String(expected)).equals(String(got))
      : expected === got;
  }

  const keys = Object.keys(expected);

  return (
    Array.isArray(expected) === Array.isArray(got) &&
    keys.length === Object.keys(got).length &&
    keys.every((key) => isSame(expected[key], got[key]))
  );
}

/** Of `got`, the keys that are expected. */
export function partOf(got: Values, expected: Values): Values {
  return Object.fromEntries(Object.entries(got).filter(([key]) => Object.hasOwn(expected, key)));
}
