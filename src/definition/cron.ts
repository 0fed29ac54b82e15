import { Cron } from 'croner';

/**
 * The first due time after `after`, if there is any. A time of day that a change of the clocks skips is due as the
 * gap ends, and one that it repeats is due only the first time. Throws if the pattern or the zone is not valid.
 */
export function nextDueTime(
  { cron, timeZone = 'UTC' }: { cron: string; timeZone?: string },
  after: number,
): number | undefined {
  const pattern = new Cron(cron, { timezone: timeZone, mode: '5-or-6-parts', fixedTimeRule: 'no-wildcard' });

  return pattern.nextRun(new Date(after))?.getTime();
}

/** From the last field to the first, each with how many values it has. Those of a day differ by month. */
const FIELDS = [
  { name: 'weekday', first: 0, count: 7, cycle: 'week' },
  { name: 'month', first: 1, count: 12, cycle: 'year' },
  { name: 'day', first: 1, count: 31, cycle: 'month' },
  { name: 'hour', first: 0, count: 24, cycle: 'day' },
  { name: 'minute', first: 0, count: 60, cycle: 'hour' },
  { name: 'second', first: 0, count: 60, cycle: 'minute' },
];

/** Why the pattern is likely to fire at other times than its author means, if it is. */
export function ambiguityOf(cron: string): { why: string; suggestion: string } | undefined {
  if (cron.includes('?')) {
    return {
      why: 'has a "?", as AWS and Quartz write it, and those two order and number the fields differently',
      suggestion: 'Write minute, hour, day, month and weekday, with "*" for any, such as "0 12 * * MON".',
    };
  }

  const parts = cron.trim().split(/\s+/).reverse();
  for (const [position, { name, first, count, cycle }] of FIELDS.entries()) {
    const step = Number(/^\*\/(\d+)$/.exec(parts[position] ?? '')?.[1] ?? 1);
    if (count % step === 0 && (name !== 'day' || step === 1)) continue;

    const values = Array.from({ length: Math.ceil(count / step) }, (_, index) => first + index * step);

    return {
      why: `does not fire every ${step} ${name === 'weekday' ? 'day' : name}s, because the count begins again each ${cycle}`,
      suggestion: `List the ${name}s that you mean, such as "${values.join()}".`,
    };
  }

  return undefined;
}
