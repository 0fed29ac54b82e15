import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../src/data/values/decode.ts';
import { normalize } from '../../src/data/values/encode.ts';
import { addDecimals, asInt64 } from '../../src/db/decimal.ts';
import { integerOf } from '../../src/db/description.ts';

const EDGES = [0n, 2n ** 31n, 10n ** 15n, 2n ** 53n, 2n ** 63n];
const nearAnEdge = fc
  .tuple(fc.constantFrom(...EDGES), fc.constantFrom(1n, -1n), fc.bigInt(-3n, 3n))
  .map(([edge, sign, offset]) => edge * sign + offset);

const spelt = (integer: bigint) =>
  Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
const within = (bits: number, integer: bigint) => BigInt.asIntN(bits, integer) === integer;

test('a whole number is read, checked and added exactly, on either side of what a double holds', () => {
  fc.assert(
    fc.property(nearAnEdge, nearAnEdge, (one, other) => {
      const text = String(one);

      expect([one, text].map((stored) => decode({ kind: 'integer' }, stored))).toEqual([
        spelt(one),
        spelt(one),
      ]);
      expect(normalize(integerOf(32), text)).toBe(within(32, one) ? spelt(one) : undefined);
      expect(normalize(integerOf(64), text)).toBe(within(64, one) ? spelt(one) : undefined);
      expect(asInt64(text)).toBe(within(64, one) ? one : undefined);
      expect(addDecimals(text, String(other))).toBe(String(one + other));
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test('zero has one spelling', () => {
  expect(['-0', '+0', '00', '0.0'].map((text) => normalize({ kind: 'integer' }, text))).toEqual([0, 0, 0, 0]);
  expect(decode({ kind: 'integer' }, '-0')).toBe(0);
});
