import { expect, test } from 'vitest';
import { retryAfterMs } from '../../src/effects/retry-after.ts';

const NOW = Date.parse('2026-03-01T12:00:00Z');

test.for([
  ['2', 2000],
  ['1.5', 1500],
  ['Sun, 01 Mar 2026 12:00:30 GMT', 30_000],
  ['Sun, 01 Mar 2026 11:00:00 GMT', 0],
  ['9999999999', 86_400_000],
  ['soon', undefined],
] as const)('Retry-After: %s asks for %s ms', ([given, ms]) => {
  expect(retryAfterMs({ headers: new Headers({ 'retry-after': given }) }, NOW)).toBe(ms);
});
