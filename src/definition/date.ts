const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

function offsetOf(zone: string): string {
  if (zone.toUpperCase() === 'Z') return 'Z';

  return `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`;
}

/** A date or a zoneless time is read as UTC, so that no result depends on the server's time zone. */
export function parseDate(text: string): Date | undefined {
  const [, day, time = '00:00', zone = 'Z'] = ISO_DATE.exec(text) ?? [];
  if (day === undefined) return undefined;

  const instant = new Date(`${day}T${time}${offsetOf(zone)}`);
  if (Number.isNaN(instant.getTime())) return undefined;

  // `Date` turns 30 February into a day of March.
  return new Date(day).toISOString().startsWith(day) ? instant : undefined;
}
