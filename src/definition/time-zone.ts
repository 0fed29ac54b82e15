import { closest, suggestionFor } from './suggest.ts';

/** The zone's name in the IANA database. An offset such as +02:00 is none: PostgreSQL would read it as its opposite. */
export function zoneNamed(name: string): string | undefined {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();

    return /^[A-Z]/.test(timeZone) ? timeZone : undefined;
  } catch {
    return undefined;
  }
}

export function noSuchZone(name: string): { message: string; suggestion: string | undefined } {
  const zones = Intl.supportedValuesOf('timeZone');
  const cities = zones.map((zone) => zone.slice(zone.lastIndexOf('/') + 1));
  const ofThatCity = zones[cities.indexOf(closest(name, cities) ?? '')];

  return {
    message: `There is no time zone ${JSON.stringify(name)}.`,
    suggestion: suggestionFor(ofThatCity ?? name, zones),
  };
}
