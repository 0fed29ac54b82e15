import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalId, formatId, parseId } from '../../src/data/values/ids.ts';
import { type ColumnType, integerOf, type Kind } from '../../src/db/description.ts';

const options = { seed: 3, numRuns: 2000 };
const TEXT: ColumnType = { kind: 'text' };
const awkward = fc.string({ unit: fc.constantFrom(...'|\\a0-1.e9:T 😀'), maxLength: 12 });

test('any text parts survive the trip through an id', () => {
  fc.assert(
    fc.property(fc.array(awkward, { minLength: 2, maxLength: 4 }), (parts) => {
      const key = parts.map(() => TEXT);

      expect(parseId(key, formatId(key, parts))).toEqual(parts);
    }),
    options,
  );
});

test('no id makes the parser throw, and a canonical id stays as it is', () => {
  const kinds: Kind[] = [
    'text',
    'decimal',
    'float',
    'boolean',
    'date',
    'timestamp',
    'time',
    'uuid',
    'binary',
  ];
  const keys = fc.array(fc.constantFrom(integerOf(64), ...kinds.map((kind) => ({ kind }))), {
    minLength: 1,
    maxLength: 2,
  });
  const moments = fc.stringMatching(/^\d{4}-[01]\d-[0-3]\d(T[0-2]\d:[0-6]\d(Z|[+-]\d\d:\d\d)?)?$/);

  fc.assert(
    fc.property(keys, fc.oneof(awkward, moments, fc.string({ unit: 'binary' })), (key, id) => {
      const canonical = canonicalId(key, id);

      expect(canonicalId(key, canonical)).toBe(canonical);
    }),
    options,
  );
});

test.each<[ColumnType[], string, string]>([
  [[integerOf(32)], '007', '7'],
  [[integerOf(32), TEXT], '+07|07', '7|07'],
  [[TEXT], 'a|b\\', 'a|b\\'],
  [[{ kind: 'decimal' }], '010.50', '10.5'],
])('the canonical spelling (%#)', (key, id, expected) => {
  expect(canonicalId(key, id)).toBe(expected);
});

test.each<[ColumnType[], string]>([
  [[TEXT], ''],
  [[TEXT], 'x'.repeat(256)],
  [[TEXT, TEXT], 'a|b|c'],
  [[TEXT, TEXT], 'a\\x|b'],
  [[integerOf(32)], '2147483648'],
  [[integerOf(32)], '7abc'],
])('an id that the key cannot hold (%#)', (key, id) => {
  expect(parseId(key, id)).toBeUndefined();
});
