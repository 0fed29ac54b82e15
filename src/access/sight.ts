import { fieldsOfRole, guardedFields, hiddenFromAll, masksIn, spread } from '../config/concealed.ts';
import type { Settings } from '../config/settings.ts';
import { type Concealed, type FieldNames, namesOfFields } from '../definition/masks/lineage.ts';
import { fieldKey, type Sight } from '../definition/masks/mask.ts';
import type { Channel } from '../vocabulary.ts';

/** Somebody who is shown values. Through the MCP tools that is the user's assistant. */
export interface Onlooker {
  user: { role: string };
  channel?: Channel;
}

/** No role has an empty name, so nothing is revealed to this one. */
export const NO_ROLE: Onlooker = { user: { role: '' } };

interface Sights {
  person: Sight;
  assistant: Sight;
  /** From this role alone. */
  hiddenFields?: FieldNames;
}

interface Known {
  catalog: unknown;
  guarded: Map<string, Concealed>;
  byRole: Map<string, Sights>;
}

const known = new WeakMap<Settings, Known>();

function knownOf(settings: Settings): Known {
  const catalog = settings.whatExists?.().catalog;
  const earlier = known.get(settings);
  if (earlier && earlier.catalog === catalog) return earlier;

  const found = { catalog, guarded: guardedFields(settings, catalog), byRole: new Map() };
  known.set(settings, found);

  return found;
}

function findSights(settings: Settings, name: string): Sights {
  const catalog = settings.whatExists?.().catalog;
  const role = (Object.hasOwn(settings.roles, name) && settings.roles[name]) || { collections: {} };
  const ownHidden = spread(settings, catalog, fieldsOfRole(role, 'hiddenFields', catalog));
  const hidden = new Set([...hiddenFromAll(settings, catalog).keys(), ...ownHidden.keys()]);

  function sightWith(key: 'reveal' | 'revealToAssistants'): Sight {
    const revealed = fieldsOfRole(role, key, catalog);
    const keys = new Set(revealed.map(({ collection, field }) => fieldKey(collection, field)));
    const kept = masksIn(settings).filter(({ collection, field }) => !keys.has(fieldKey(collection, field)));
    const masks = spread(settings, catalog, kept, revealed);

    return {
      isLimited: hidden.size + masks.size > 0,
      hides: (collection, field) => hidden.size > 0 && hidden.has(fieldKey(collection, field)),
      maskOf: (collection, field) =>
        masks.size > 0 ? masks.get(fieldKey(collection, field))?.mask : undefined,
    };
  }

  return {
    person: sightWith('reveal'),
    assistant: sightWith('revealToAssistants'),
    hiddenFields: ownHidden.size > 0 ? namesOfFields(ownHidden.values()) : undefined,
  };
}

export function sightsOfRole(settings: Settings, role: string): Sights {
  const { byRole } = knownOf(settings);
  const sights = byRole.get(role) ?? findSights(settings, role);
  byRole.set(role, sights);

  return sights;
}

export function sightOf(settings: Settings, { user, channel }: Onlooker): Sight {
  return sightsOfRole(settings, user.role)[channel === 'mcp' ? 'assistant' : 'person'];
}

/** By `fieldKey`, the fields that steps may read and somebody may not. */
export function guardedIn(settings: Settings): ReadonlyMap<string, Concealed> {
  return knownOf(settings).guarded;
}
