const CLOCK = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?$/;
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]{5,18}) ?(Z|[+-]\d\d(?::?\d\d){0,2})?)?$/i;

export interface Moment {
  /** The day as it was written, whatever the zone. */
  day: string;
  /** `YYYY-MM-DDTHH:MM:SS[.f]`, in UTC if a zone was given and untouched otherwise. */
  dateTime: string;
  hasZone: boolean;
}

/** `HH:MM:SS[.f]`, with no trailing zeros in the fraction. */
export function parseClock(text: string): string | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;

  const [, hours, minutes, seconds = '00', digits = ''] = match;
  const fraction = digits.replace(/0+$/, '');

  return `${hours}:${minutes}:${seconds}${fraction && `.${fraction}`}`;
}

/** Works on text and UTC only, so the process's time zone plays no part and microseconds survive. */
export function parseMoment(text: string): Moment | undefined {
  const [, day, time = '00:00', zone] = MOMENT.exec(text) ?? [];
  const clock = parseClock(time);
  if (!day || !clock) return undefined;

  const wall = new Date(`${day}T${clock.slice(0, 8)}Z`);
  if (wall.getUTCDate() !== Number(day.slice(8))) return undefined;
  if (!zone) return { day, dateTime: `${day}T${clock}`, hasZone: false };

  const utc = new Date(wall.getTime() - offsetSeconds(zone) * 1000).toISOString();

  return { day, dateTime: utc.slice(0, -5) + clock.slice(8), hasZone: true };
}

function offsetSeconds(zone: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (zone.match(/\d\d/g) ?? []).map(Number);

  return (zone.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}
