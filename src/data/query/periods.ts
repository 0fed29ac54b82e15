import { type CalendarDate, fromAbsolute, startOfWeek, toCalendarDate } from '@internationalized/date';
import { HOUR_MS } from '../../vocabulary.ts';

/** Milliseconds since 1970, from `start` up to but not including `end`. */
export interface Period {
  start?: number;
  end?: number;
}

export interface Present {
  now: number;
  timeZone: string;
}

/** The first day of the period that holds this one. */
type FirstDay = (day: CalendarDate) => CalendarDate;

function today({ now, timeZone }: Present): CalendarDate {
  return toCalendarDate(fromAbsolute(now, timeZone));
}

export function startOf(day: CalendarDate, { timeZone }: Pick<Present, 'timeZone'>): number {
  return day.toDate(timeZone).getTime();
}

/** The first day that begins at this time or later. */
export function firstDayFrom(present: Present): CalendarDate {
  const day = today(present);

  return startOf(day, present) < present.now ? day.add({ days: 1 }) : day;
}

const ofDay: FirstDay = (day) => day;
const ofWeek: FirstDay = (day) => startOfWeek(day, 'en', 'mon');

function ofMonths(count: number): FirstDay {
  return (day) => day.set({ day: 1, month: day.month - ((day.month - 1) % count) });
}

function previous(firstDay: FirstDay): (present: Present) => Period {
  return (present) => {
    const current = firstDay(today(present));

    return {
      start: startOf(firstDay(current.subtract({ days: 1 })), present),
      end: startOf(current, present),
    };
  };
}

function toDate(firstDay: FirstDay): (present: Present) => Period {
  return (present) => ({ start: startOf(firstDay(today(present)), present), end: present.now + 1 });
}

function daysAgo(present: Present, days: number): number {
  return startOf(today(present).subtract({ days }), present);
}

export const FIXED_PERIODS = {
  Past: ({ now }: Present): Period => ({ end: now }),
  Future: ({ now }: Present): Period => ({ start: now + 1 }),
  Today: (present: Present): Period => ({ start: daysAgo(present, 0), end: daysAgo(present, -1) }),
  Yesterday: previous(ofDay),
  PreviousWeek: previous(ofWeek),
  PreviousWeekToDate: toDate(ofWeek),
  PreviousMonth: previous(ofMonths(1)),
  PreviousMonthToDate: toDate(ofMonths(1)),
  PreviousQuarter: previous(ofMonths(3)),
  PreviousQuarterToDate: toDate(ofMonths(3)),
  PreviousYear: previous(ofMonths(12)),
  PreviousYearToDate: toDate(ofMonths(12)),
};

export const COUNTED_PERIODS = {
  BeforeXHoursAgo: ({ now }: Present, hours: number): Period => ({ end: now - hours * HOUR_MS }),
  AfterXHoursAgo: ({ now }: Present, hours: number): Period => ({ start: now - hours * HOUR_MS + 1 }),
  PreviousXDays: (present: Present, days: number): Period => ({
    start: daysAgo(present, days),
    end: daysAgo(present, 0),
  }),
  PreviousXDaysToDate: (present: Present, days: number): Period => ({
    start: daysAgo(present, days),
    end: present.now + 1,
  }),
};
