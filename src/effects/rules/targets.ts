import { isDeepStrictEqual } from 'node:util';
import type { Parts } from '../../core.ts';
import { type Catalog, isUnread } from '../../definition/catalog.ts';
import { type Deed, type Rule, type Target, verbOf } from '../../definition/rules.ts';
import type { Change } from '../../definition/writes.ts';
import { append } from '../../machine/ledger.ts';

export type NamedRule = Rule & { name: string };

interface Aim {
  rule: NamedRule;
  fields?: string[];
}

type Known = Parts<'settings' | 'database' | 'actions'>;

const indexes = new WeakMap<Catalog, Map<string, Aim[]>>();

/** A name that matches nothing may have meant any, so the rule holds for all until it is mended. */
function asMeant(
  { settings, actions }: Known,
  catalog: Catalog,
  target: Target,
): { name: string; fields?: string[] } {
  const { verb, name } = verbOf(target);
  if (verb === 'action') return { name: actions.some((action) => action.name === name) ? name : '*' };
  if (verb === 'connector') return { name: Object.hasOwn(settings.connectors, name) ? name : '*' };

  if (name === '*' ? catalog.unread?.length : isUnread(catalog, name)) return { name, fields: target.fields };

  const collection = catalog.collections.get(name);
  const fields = (collection ? [collection] : [...catalog.collections.values()]).flatMap(
    (each) => each.fields,
  );
  const areReal = target.fields?.every((field) => fields.some((each) => each.name === field));

  return { name: collection ? name : '*', fields: areReal ? target.fields : undefined };
}

/** By verb and name, so that a rule costs nothing to an effect that it is not on. */
function indexOf(parts: Known): Map<string, Aim[]> {
  const catalog = parts.database.catalog();
  const known = indexes.get(catalog);
  if (known) return known;

  const index = new Map<string, Aim[]>();
  for (const [name, given] of Object.entries(parts.settings.rules)) {
    const rule = { ...given, name };

    for (const target of rule.on) {
      const { verb } = verbOf(target);
      const meant = asMeant(parts, catalog, target);

      for (const each of verb === 'write' ? ['create', 'update', 'delete'] : [verb])
        append(index, `${each} ${meant.name}`, { rule, fields: meant.fields });
    }
  }
  indexes.set(catalog, index);

  return index;
}

function verbOfChange({ before, after, isSoftDelete }: Change): string {
  if (!before) return 'create';

  return after && !isSoftDelete ? 'update' : 'delete';
}

function touches({ before, after }: Change, field: string): boolean {
  return !after || (Object.hasOwn(after, field) && !isDeepStrictEqual(before?.[field] ?? null, after[field]));
}

/** The rules that are on this effect, each with the rows that it is on. */
export function rulesOn(parts: Known, deed: Deed): Map<NamedRule, Set<Change>> {
  const index = indexOf(parts);
  const found = new Map<NamedRule, Set<Change>>();
  if (index.size === 0) return found;

  const aimsAt = (verb: string, name: string): Aim[] =>
    [name, '*'].flatMap((each) => index.get(`${verb} ${each}`) ?? []);
  if ('verb' in deed) return new Map(aimsAt(deed.verb, deed.name).map(({ rule }) => [rule, new Set()]));

  for (const change of deed.changes) {
    for (const { rule, fields } of aimsAt(verbOfChange(change), change.collection)) {
      if (fields?.some((field) => touches(change, field)) ?? true)
        found.set(rule, (found.get(rule) ?? new Set()).add(change));
    }
  }

  return found;
}
