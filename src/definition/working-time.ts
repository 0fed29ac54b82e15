import {
  type CalendarDate,
  fromAbsolute,
  getDayOfWeek,
  Time,
  toCalendarDate,
  toCalendarDateTime,
} from '@internationalized/date';
import { z } from 'zod';
import { parseDate } from './date.ts';
import { dueMs } from './graph.ts';
import { timeZoneSchema } from './time-zone.ts';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const RANGE = /\s*(?:[-–]|\bto\b)\s*/;
const MINUTE_MS = 60_000;
const MINUTES_PER_DAY = 1440;
/** No working time is looked for past so many days. */
const HORIZON_DAYS = 3660;

type Span = [from: number, to: number];

/** "mon", "Monday" or "mon-fri", counted from Monday as 0. A range may go through the weekend. */
function readDays(text: string): number[] | undefined {
  const ends = text.toLowerCase().split(RANGE);
  const [first = -1, last = first] = ends.map((name) =>
    WEEKDAYS.findIndex((day) => name.length > 1 && day.startsWith(name)),
  );
  if (first < 0 || last < 0 || ends.length > 2) return undefined;

  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, offset) => (first + offset) % 7);
}

/** "09:00-17:30", in minutes since midnight. */
function readHours(text: string): Span[] | undefined {
  const [from = Number.NaN, to = Number.NaN, ...more] = text.split(RANGE).map((time) => {
    const [, hours, minutes = 0] = /^(\d\d?)(?::([0-5]\d))?$/.exec(time) ?? [];

    return Number(hours) * 60 + Number(minutes);
  });

  return from < to && to <= MINUTES_PER_DAY && more.length === 0 ? [[from, to]] : undefined;
}

/** A list, or one text with commas. */
function listOf<Item>(read: (text: string) => Item[] | undefined, advice: string) {
  return z.union([z.string(), z.array(z.string()).min(1)]).transform((given, context) =>
    [given]
      .flat()
      .flatMap((text) => text.split(','))
      .flatMap((text) => {
        const items = read(text.trim());
        if (!items)
          context.addIssue({
            code: 'custom',
            message: `${JSON.stringify(text.trim())} cannot be read. ${advice}`,
          });

        return items ?? [];
      }),
  );
}

export const calendarSchema = z.strictObject({
  timeZone: timeZoneSchema.optional(),
  days: listOf(readDays, 'Write days such as mon-fri, or [mon, tue, thu]')
    .transform((days) => [...new Set(days)])
    .prefault('mon-fri'),
  hours: listOf(readHours, 'Write hours within one day, such as 09:00-17:00, or [09:00-12:00, 13:00-18:00]')
    .refine(
      (spans) => spans.every(([from], at) => from >= (spans[at - 1]?.[1] ?? 0)),
      'List the hours in their order, with no overlap',
    )
    .prefault('09:00-17:00'),
  holidays: z
    .array(z.string().refine((day) => day.length === 10 && parseDate(day), 'Write a day such as 2026-12-25'))
    .default([]),
});

export type Calendar = z.output<typeof calendarSchema>;

/** Each stretch of working time from then on, in milliseconds since 1970. */
function* stretchesFrom(
  { timeZone = 'UTC', days, hours, holidays }: Calendar,
  start: number,
): Generator<Span> {
  const first = toCalendarDate(fromAbsolute(start, timeZone));
  const instant = (day: CalendarDate, minutes: number): number =>
    toCalendarDateTime(day, new Time()).add({ minutes }).toDate(timeZone).getTime();

  for (let offset = 0; offset < HORIZON_DAYS; offset++) {
    const day = first.add({ days: offset });
    if (!days.includes(getDayOfWeek(day, 'en', 'mon')) || holidays.includes(day.toString())) continue;

    for (const [from, to] of hours)
      if (instant(day, to) > start) yield [Math.max(instant(day, from), start), instant(day, to)];
  }
}

/** A day is as long as the calendar's hours, and a week has as many as its days. */
export function workingMs(calendar: Calendar | undefined, duration: string): number {
  const daysPerUnit = { d: 1, w: calendar?.days.length }[duration.slice(-1)];
  if (!calendar || !daysPerUnit) return dueMs(duration);

  const minutesPerDay = calendar.hours.reduce((total, [from, to]) => total + to - from, 0);

  return Number.parseInt(duration, 10) * daysPerUnit * minutesPerDay * MINUTE_MS;
}

/** When so much working time has passed since `start`. Without a calendar, all time counts. */
export function afterWorking(calendar: Calendar | undefined, start: number, ms: number): number {
  if (!calendar) return start + ms;

  let left = ms;
  for (const [from, to] of stretchesFrom(calendar, start)) {
    if (from + left <= to) return from + left;
    left -= to - from;
  }

  return start + HORIZON_DAYS * MINUTES_PER_DAY * MINUTE_MS;
}

export function workedBetween(calendar: Calendar | undefined, start: number, end: number): number {
  if (!calendar) return end - start;

  let worked = 0;
  for (const [from, to] of stretchesFrom(calendar, start)) {
    if (from >= end) break;
    worked += Math.min(to, end) - from;
  }

  return worked;
}
