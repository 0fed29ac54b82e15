import cronstrue from 'cronstrue';
import type { Schedule } from '../definition/triggers/schedule.ts';
import type { Settings } from './settings.ts';

/** When a schedule fires: "At 02:00, only on Monday (Europe/Paris)". */
export function describeSchedule(
  settings: Settings,
  { cron, timeZone = settings.timeZone }: Schedule,
): string {
  const zone = `(${timeZone ?? 'UTC'})`;

  try {
    return `${cronstrue.toString(cron, { use24HourTimeFormat: true })} ${zone}`;
  } catch {
    // The scheduler knows a few signs that have no words.
    return `At "${cron}" ${zone}`;
  }
}
