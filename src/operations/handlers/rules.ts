import type { Parts } from '../../core.ts';
import { isByUser } from '../../definition/rules.ts';
import { type Budget, spentOf } from '../../effects/rules/budgets.ts';
import { findUser } from '../../store/users.ts';
import type { Handlers } from '../handler.ts';
import { wordsOf } from '../views/rule-words.ts';

const MAX_TOTALS = 100;

/** A total by a row's value is shown without that value, which the caller may not be allowed to see. */
async function totalsOf(
  { store, now }: Parts<'store' | 'now'>,
  budget: Budget,
): Promise<{ by?: string; email?: string; spent: string }[]> {
  const isNamed = budget.by !== undefined && isByUser(budget.by);

  const largest = [...(await spentOf(store, budget, now()))]
    .filter(([, spent]) => spent.gt(0))
    .sort(([, one], [, other]) => other.comparedTo(one))
    .slice(0, MAX_TOTALS);

  return Promise.all(
    largest.map(async ([by, spent]) => ({
      by: isNamed ? by : undefined,
      email: budget.by === 'user.id' ? (await findUser(store, Number(by) || 0))?.email : undefined,
      spent: spent.toFixed(),
    })),
  );
}

export const ruleHandlers: Handlers<'listRules'> = {
  async listRules({ core }) {
    const items = [];

    for (const [name, rule] of Object.entries(core.settings.rules)) {
      const { when, refuse, budget } = rule;
      const spent = budget && { ...budget, totals: await totalsOf(core, { ...budget, name }) };

      items.push({ name, words: wordsOf(rule), when, refuse, budget: spent });
    }

    return { items, nextCursor: null };
  },
};
