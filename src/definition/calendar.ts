export const CALENDAR_UNITS = ['day', 'week', 'month', 'quarter', 'year'] as const;

export type CalendarUnit = (typeof CALENDAR_UNITS)[number];
