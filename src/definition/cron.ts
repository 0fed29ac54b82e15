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
