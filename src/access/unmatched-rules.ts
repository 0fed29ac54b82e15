import type { Role, Settings } from '../config/settings.ts';
import { isUnread } from '../definition/catalog.ts';
import { closest } from '../definition/suggest.ts';

// A rule under a misspelt name was meant for something that now falls to "*", and may have been stricter than "*".
// Nobody can tell what it was meant for, so the role's "*" counts for nothing until the name is mended.

function firstUnmatched(rules: object, exists: (name: string) => boolean): string | undefined {
  return Object.keys(rules).find((name) => name !== '*' && !exists(name));
}

function suspension(kind: string, name: string | undefined): string | undefined {
  if (name === undefined) return undefined;

  return `The role has a rule for "${name}", and there is no such ${kind}, so its "*" rule grants nothing until countersign.yaml is mended.`;
}

export function whyNoDefaultForCollections(
  { whatExists }: Settings,
  rules: Role['collections'],
): string | undefined {
  const catalog = whatExists?.().catalog;
  if (!catalog || !rules['*']) return undefined;

  const exists = (name: string): boolean =>
    catalog.collections.has(name) ||
    isUnread(catalog, name) ||
    catalog.leftOut.some((table) => table.name === name);

  return suspension('collection', firstUnmatched(rules, exists));
}

export function whyNoDefaultForAction(
  { whatExists }: Settings,
  rules: Role['actions'],
  action: string,
): string | undefined {
  const actions = whatExists?.().actions;
  if (!actions || !rules['*'] || Object.hasOwn(rules, action)) return undefined;

  // A server that leaves the actions to its runtimes knows none, and can only go by likeness.
  const exists = (name: string): boolean =>
    actions.length > 0 ? actions.some((each) => each.name === name) : closest(name, [action]) === undefined;

  return suspension('action', firstUnmatched(rules, exists));
}
