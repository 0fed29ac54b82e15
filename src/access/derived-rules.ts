import type { Role, Settings } from '../config/settings.ts';

type Rules = Role['collections'];

/**
 * For a collection that a role does not name, where `"*"` would open rows that its other rules close. An inheriting
 * table takes its ancestor's rule. A view, or a table with such an heir, is closed until the role names it.
 */
export function derivedRule(
  { whatExists }: Settings,
  rules: Rules,
  collection: string,
): (Rules[string] & { whyNot?: string }) | undefined {
  const { ancestors, rows } = whatExists?.().catalog.lineage ?? {};
  if (!rules['*'] || !(ancestors?.has(collection) || rows?.has(collection))) return undefined;

  const ruledBy = (name: string): string | undefined =>
    [name, ...(ancestors?.get(name) ?? [])].find((each) => Object.hasOwn(rules, each));
  const own = ruledBy(collection);
  const shown = rows?.get(collection) ?? [];
  const confined = (shown === 'anything' ? Object.keys(rules) : shown).find((name) => {
    const ruler = ruledBy(name) ?? '*';
    const rule = rules[ruler];

    return ruler !== (own ?? '*') && ruler !== '*' && (rule?.scope || !rule?.can.includes('read'));
  });
  if (confined === undefined) return own === undefined ? undefined : rules[own];

  const whyNot = `It may show rows of ${JSON.stringify(confined)} that your role may not read, so the role must name it.`;

  return { can: [], whyNot };
}
