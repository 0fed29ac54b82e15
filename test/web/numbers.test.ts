import { expect, test } from 'vitest';
import { readNumber } from '../../web/src/wording/numbers.ts';

test.each([
  ['en', '12.50', '12.50'],
  ['en', '-.5', '-0.5'],
  ['en', '1,234.50', '1234.50'],
  ['en', '1,234,567', '1234567'],
  ['en', '9007199254740993', '9007199254740993'],
  ['en', '12,50', undefined],
  ['en', '1,250', undefined],
  ['en', '1.2.3', undefined],
  ['en', 'twelve', undefined],
  ['de', '12,50', '12.50'],
  ['de', '1.234,5', '1234.5'],
  ['de', '12.50', undefined],
  ['de', '1.250', undefined],
  ['fr', '1 234,5', '1234.5'],
  ['fr', '12.5', '12.5'],
  ['fr', '12 5', undefined],
])('in %s, %s is %s', (locale, typed, numeral) => expect(readNumber(typed, locale)).toBe(numeral));
