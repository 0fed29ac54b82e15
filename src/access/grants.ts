import type { Role, Settings } from '../config/settings.ts';
import { databaseOf, isUnread, notReached } from '../definition/catalog.ts';
import { render, type ScopeUser } from '../definition/expression.ts';
import type { Filter } from '../definition/filter.ts';
import type { FieldNames } from '../definition/masks/lineage.ts';
import type { Value } from '../definition/value.ts';
import { hasCode } from '../errors.ts';
import { teamsOf, type User } from '../store/users.ts';
import { derivedRule } from './derived-rules.ts';
import { sightsOfRole } from './sight.ts';
import { whyNoDefaultForCollections } from './unmatched-rules.ts';

/** A grant that ends in `-in-workflow` counts only within a workflow, and `propose` only in a proposal. Either lets one ask for an undo. */
export type Route = 'direct' | 'workflow' | 'proposal' | 'undo';

type Permission = 'read' | 'create' | 'update' | 'delete' | 'propose';

interface Rule {
  can: Role['collections'][string]['can'];
  scope?: Filter;
  whyNot?: string;
}

const NOTHING: Rule = { can: [] };

export function own<Item>(record: Record<string, Item>, key: string): Item | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function scopeUserOf({ id, email, role, team, level, tags }: User): ScopeUser {
  return { id, email, role, team, level, tags };
}

export function inboxesOfUser(settings: Settings, user: User): string[] {
  return [...new Set(teamsOf(user).flatMap((team) => own(settings.teams, team)?.inboxes ?? []))];
}

export function fillFilter(filter: Filter, user: User, now: number): Filter {
  const scope = { steps: {}, inputs: { values: {} }, user: scopeUserOf(user), now: new Date(now) };

  return render(filter as Value, scope) as Filter;
}

function whyWithheld({ whatExists }: Settings, collection: string): string | undefined {
  const catalog = whatExists?.().catalog;
  // Which of its stored values derive from a masked field, or from rows that the role may not read, is not known.
  if (catalog && isUnread(catalog, collection)) return notReached(databaseOf(catalog, collection));

  const table = catalog?.leftOut.find(({ name, isWithheld }) => isWithheld && name === collection);

  return table && `It is withheld, because ${table.reason}.`;
}

function ruleFor(settings: Settings, user: User, collection: string, now: number): Rule {
  const collections = own(settings.roles, user.role)?.collections ?? {};
  const whyNot =
    whyWithheld(settings, collection) ??
    (own(collections, collection) ? undefined : whyNoDefaultForCollections(settings, collections));
  if (whyNot) return { ...NOTHING, whyNot };

  const rule: Rule =
    own(collections, collection) ??
    derivedRule(settings, collections, collection) ??
    collections['*'] ??
    NOTHING;
  if (!rule.scope) return rule;

  try {
    return { can: rule.can, scope: fillFilter(rule.scope, user, now) };
  } catch (error) {
    // A scope that names a tag which this user lacks grants nothing.
    if (hasCode(error, 'unprocessable')) return NOTHING;
    throw error;
  }
}

export interface UserGrants {
  can(collection: string, permission: Permission): boolean;
  scope(collection: string): Filter | undefined;
  /** Where a mistake in the settings is why nothing is granted: a sentence that says so. */
  whyNot(collection: string): string | undefined;
  hiddenFields?: FieldNames;
  timeZone?: string;
}

export function grantsOf(settings: Settings, user: User, route: Route, now: number): UserGrants {
  const rules = new Map<string, Rule>();

  function rule(collection: string): Rule {
    const found = rules.get(collection) ?? ruleFor(settings, user, collection, now);
    // A step waits for a database that has not been read, and goes on once it has.
    if (route !== 'workflow' || !found.whyNot) rules.set(collection, found);

    return found;
  }

  return {
    can(collection, permission) {
      const { can } = rule(collection);
      if (can.includes(permission)) return true;
      if (permission === 'read' || permission === 'propose') return false;

      if (route === 'undo') return can.includes('propose') || can.includes(`${permission}-in-workflow`);

      return route === 'proposal'
        ? can.includes('propose')
        : route === 'workflow' && can.includes(`${permission}-in-workflow`);
    },
    scope: (collection) => rule(collection).scope,
    whyNot: (collection) => rule(collection).whyNot,
    get hiddenFields() {
      return sightsOfRole(settings, user.role).hiddenFields;
    },
    timeZone: settings.timeZone,
  };
}
