import type { Approval } from '../../../../src/definition/kinds/common-keys.ts';

export interface Tier {
  when: string;
  count: number;
}

/** How many people approve: as many as the first tier that holds says, or else `otherwise`. */
export interface Tiers {
  tiers: Tier[];
  otherwise: Approval['count'];
}

/** A count that is anything but a chain of `rule ? number : …` has no tiers. */
export function readTiers(count: Approval['count']): Tiers {
  const parts = /^\$\{\{ (.*) \}\}$/s.exec(String(count))?.[1]?.split(/ \? (\d+) : /) ?? [];
  const last = parts.pop() ?? '';
  if (parts.length === 0 || !/^\d+$/.test(last)) return { tiers: [], otherwise: count };

  return {
    tiers: parts.flatMap((when, index) => (index % 2 === 0 ? { when, count: Number(parts[index + 1]) } : [])),
    otherwise: Number(last),
  };
}

export function writeTiers({ tiers, otherwise }: Tiers): Approval['count'] {
  if (tiers.length === 0) return otherwise;

  return `\${{ ${tiers.map(({ when, count }) => `${when} ? ${count} : `).join('')}${otherwise ?? 1} }}`;
}
