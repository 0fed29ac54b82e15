import { z } from 'zod';
import { closest, suggestionFor } from './suggest.ts';

const MAX_QUOTED = 100;

/** Such as IST, which is Indian, Irish and Israeli time, or EST, which never has summer time. */
const ABBREVIATION = /^(?!(UTC|GMT|UCT|[CEMW]ET)$)[A-Z]{3}$/i;
/** Etc/GMT+2 is two hours behind UTC. */
const REVERSED_OFFSET = /^(Etc\/)?GMT[+-]0*[1-9]/i;

function isAmbiguousZone(name: string): boolean {
  return ABBREVIATION.test(name) || REVERSED_OFFSET.test(name);
}

/**
 * The zone's name in the IANA database, unless it is often meant as another. An offset such as +02:00 is none:
 * PostgreSQL would read it as its opposite.
 */
export function zoneNamed(name: string): string | undefined {
  if (isAmbiguousZone(name)) return undefined;

  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();

    return /^[A-Z]/.test(timeZone) ? timeZone : undefined;
  } catch {
    return undefined;
  }
}

const NAME_A_PLACE = 'Name a place, such as Europe/Dublin or Asia/Kolkata.';

export function noSuchZone(name: string): { message: string; suggestion: string } {
  if (isAmbiguousZone(name)) {
    return {
      message: `The time zone ${JSON.stringify(name)} means different times to different people.`,
      suggestion: NAME_A_PLACE,
    };
  }

  const zones = Intl.supportedValuesOf('timeZone');
  const cities = zones.map((zone) => zone.slice(zone.lastIndexOf('/') + 1));
  const meant = zones[cities.indexOf(closest(name, cities) ?? '')] ?? closest(name, zones);

  return {
    message: `There is no time zone ${JSON.stringify(name.slice(0, MAX_QUOTED))}.`,
    suggestion: meant ? suggestionFor(meant, zones) : NAME_A_PLACE,
  };
}

/** Gives the zone's own name. */
export const timeZoneSchema = z.string().transform((name, context) => {
  const zone = zoneNamed(name);
  if (zone) return zone;

  const { message, suggestion } = noSuchZone(name);
  context.addIssue({ code: 'custom', message: `${message} ${suggestion}`.replace(/\.$/, '') });

  return z.NEVER;
});
