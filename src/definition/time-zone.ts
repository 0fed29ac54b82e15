import { z } from 'zod';
import { closest, suggestionFor } from './suggest.ts';
import { isAmbiguousZone, zoneNamed } from './zone-names.ts';

const MAX_QUOTED = 100;

export function noSuchZone(name: string): { message: string; suggestion: string } {
  if (isAmbiguousZone(name)) {
    return {
      message: `The time zone ${JSON.stringify(name)} means different times to different people.`,
      suggestion: 'Name a place, such as Europe/Dublin or Asia/Kolkata.',
    };
  }

  const zones = Intl.supportedValuesOf('timeZone');
  const cities = zones.map((zone) => zone.slice(zone.lastIndexOf('/') + 1));
  const ofThatCity = zones[cities.indexOf(closest(name, cities) ?? '')];

  return {
    message: `There is no time zone ${JSON.stringify(name.slice(0, MAX_QUOTED))}.`,
    suggestion: suggestionFor(ofThatCity ?? name, zones),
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
