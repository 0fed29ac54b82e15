import { LRUCache } from 'lru-cache';
import { DAY_MS } from '../../vocabulary.ts';
import { zoneNamed } from '../time-zone.ts';

function dayOfYear(clock: Date): number {
  const newYear = new Date(clock).setUTCMonth(0, 1);

  return (clock.getTime() - newYear) / DAY_MS;
}

/** Each reads a wall clock that is held as if it were UTC, so the server's own zone plays no part. */
const READERS = new Map<string, (clock: Date) => number>([
  ['getFullYear', (clock) => clock.getUTCFullYear()],
  ['getMonth', (clock) => clock.getUTCMonth()],
  ['getDate', (clock) => clock.getUTCDate()],
  ['getDayOfMonth', (clock) => clock.getUTCDate() - 1],
  ['getDayOfWeek', (clock) => clock.getUTCDay()],
  ['getDayOfYear', dayOfYear],
  ['getHours', (clock) => clock.getUTCHours()],
  ['getMinutes', (clock) => clock.getUTCMinutes()],
  ['getSeconds', (clock) => clock.getUTCSeconds()],
  ['getMilliseconds', (clock) => clock.getUTCMilliseconds()],
]);

export const DATE_PARTS = [...READERS.keys()];

const OFFSET = /^([+-]?)([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;

const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 100,
  memoMethod: (zone) =>
    new Intl.DateTimeFormat('en-US', { timeZone: zoneNamed(zone) ?? '', timeZoneName: 'longOffset' }),
});

/** Throws for a zone that is neither an offset, as in `+02:00`, nor a known name. */
function offsetMs(instant: Date, zone: string): number {
  const offset = OFFSET.test(zone) ? zone : formats.memo(zone).format(instant).split('GMT')[1] || '00:00';
  const [, sign, hours, minutes, seconds = 0] = OFFSET.exec(offset) ?? [];

  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

export function datePart(method: string, instant: Date, zone = '00:00'): number | undefined {
  const part = READERS.get(method)?.(new Date(instant.getTime() + offsetMs(instant, zone)));

  return Number.isNaN(part) ? undefined : part;
}
