import fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterWorking, calendarSchema, workedBetween, workingMs } from '../../src/definition/working-time.ts';

const office = calendarSchema.parse({
  timeZone: 'Europe/Paris',
  hours: ['09:00-12:00', '13:00-18:00'],
  holidays: ['2026-04-06'],
});

test.each([
  ['2026-03-26T09:00+01:00', '4h', '2026-03-26T14:00+01:00'],
  ['2026-03-26T03:00+01:00', '1d', '2026-03-26T18:00+01:00'],
  ['2026-03-27T16:00+01:00', '4h', '2026-03-30T11:00+02:00'],
  ['2026-03-28T12:00+01:00', '30m', '2026-03-30T09:30+02:00'],
  ['2026-04-03T15:00+02:00', '1d', '2026-04-07T15:00+02:00'],
  ['2026-04-01T10:00+02:00', '1w', '2026-04-09T10:00+02:00'],
  ['2026-10-23T17:00+02:00', '2h', '2026-10-26T10:00+01:00'],
])('from %s, %s of working time end at %s', (start, duration, end) => {
  expect(afterWorking(office, Date.parse(start), workingMs(office, duration))).toBe(Date.parse(end));
});

test('the time worked until the end of a duration is that duration', () => {
  const start = fc.integer({ min: Date.UTC(2026, 2, 20), max: Date.UTC(2026, 3, 10) });

  fc.assert(
    fc.property(
      start,
      fc.integer({ min: 1, max: 3e8 }),
      (from, ms) => workedBetween(office, from, afterWorking(office, from, ms)) === ms,
    ),
    { seed: 1 },
  );
});

test.each([
  [{ days: 'Mon – Wed, Friday' }, { days: [0, 1, 2, 4] }],
  [{ days: ['sun-thu'] }, { days: [6, 0, 1, 2, 3] }],
  [
    { hours: '8:30 to 12, 13:00-24:00' },
    {
      hours: [
        [510, 720],
        [780, 1440],
      ],
    },
  ],
])('%j is read', (given, read) => {
  expect(calendarSchema.parse(given)).toMatchObject(read);
});

test.each([
  { days: 't' },
  { days: [] },
  { hours: '22:00-06:00' },
  { hours: ['09:00', '17:00'] },
  { hours: '9-13, 12-17' },
  { holidays: ['25/12/2026'] },
])('%j is refused', (given) => {
  expect(calendarSchema.safeParse(given).success).toBe(false);
});
