const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Milliseconds since 1970, from `start` up to but not including `end`. Days are UTC; weeks begin on Monday. */
export interface Period {
  start?: number;
  end?: number;
}

function startOfDay(now: number): number {
  return now - (now % DAY);
}

function startOfWeek(now: number): number {
  return startOfDay(now) - ((new Date(now).getUTCDay() + 6) % 7) * DAY;
}

function startOfMonths(count: number): (now: number) => number {
  return (now) => {
    const date = new Date(now);

    return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - (date.getUTCMonth() % count));
  };
}

function previous(startOf: (now: number) => number): (now: number) => Period {
  return (now) => ({ start: startOf(startOf(now) - 1), end: startOf(now) });
}

function toDate(startOf: (now: number) => number): (now: number) => Period {
  return (now) => ({ start: startOf(now), end: now + 1 });
}

export const FIXED_PERIODS = {
  Past: (now: number): Period => ({ end: now }),
  Future: (now: number): Period => ({ start: now + 1 }),
  Today: (now: number): Period => ({ start: startOfDay(now), end: startOfDay(now) + DAY }),
  Yesterday: previous(startOfDay),
  PreviousWeek: previous(startOfWeek),
  PreviousWeekToDate: toDate(startOfWeek),
  PreviousMonth: previous(startOfMonths(1)),
  PreviousMonthToDate: toDate(startOfMonths(1)),
  PreviousQuarter: previous(startOfMonths(3)),
  PreviousQuarterToDate: toDate(startOfMonths(3)),
  PreviousYear: previous(startOfMonths(12)),
  PreviousYearToDate: toDate(startOfMonths(12)),
};

export const COUNTED_PERIODS = {
  BeforeXHoursAgo: (now: number, hours: number): Period => ({ end: now - hours * HOUR }),
  AfterXHoursAgo: (now: number, hours: number): Period => ({ start: now - hours * HOUR + 1 }),
  PreviousXDays: (now: number, days: number): Period => ({
    start: startOfDay(now) - days * DAY,
    end: startOfDay(now),
  }),
  PreviousXDaysToDate: (now: number, days: number): Period => ({
    start: startOfDay(now) - days * DAY,
    end: now + 1,
  }),
};
