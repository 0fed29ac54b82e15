import { Decimal } from 'decimal.js';
import { Exact } from '../number.ts';
import { calculate } from './arithmetic.ts';
import { type Budget, ExpressionFailure } from './budget.ts';
import { order } from './compare.ts';
import { kindOf, type Operand, toText } from './operand.ts';

type ListMethod = (items: Operand[], budget: Budget) => Operand;

/** As in SQL, a figure leaves out what is null. */
function present(items: Operand[]): Operand[] {
  return items.filter((item) => item !== null);
}

const sum: ListMethod = (items, budget) =>
  present(items).reduce<Operand>((total, item) => {
    if (item instanceof Decimal) return calculate('+', total, item, budget);

    throw new ExpressionFailure(`sum() needs numbers, and the list has ${kindOf(item)}`);
  }, new Exact(0));

function extreme(sign: 1 | -1): ListMethod {
  return (items, budget) =>
    present(items).reduce<Operand>(
      (best, item) => (best === null || sign * order(item, best, budget) > 0 ? item : best),
      null,
    );
}

/** The same for two operands that are equal. */
function fingerprint(operand: Operand, budget: Budget): string {
  budget.spend(1);
  if (Array.isArray(operand)) return `[${operand.map((item) => fingerprint(item, budget))}]`;
  if (operand instanceof Map)
    return `{${[...operand].map(([key, item]) => JSON.stringify(key) + fingerprint(item, budget)).sort()}}`;
  if (operand instanceof Date) return `@${operand.getTime()}`;
  if (operand instanceof Decimal) return JSON.stringify(operand.toFixed());

  return typeof operand === 'string' ? JSON.stringify(toText(operand, budget)) : toText(operand, budget);
}

const distinct: ListMethod = (items, budget) => {
  const firsts = new Map<string, Operand>();
  for (const item of items) {
    const key = fingerprint(item, budget);
    if (!firsts.has(key)) firsts.set(key, item);
  }

  return [...firsts.values()];
};

export const LIST_METHODS = new Map<string, ListMethod>([
  ['sum', sum],
  ['min', extreme(-1)],
  ['max', extreme(1)],
  ['distinct', distinct],
  ['reverse', (items) => items.toReversed()],
]);

/** Items with equal keys keep their order, and those whose key is null come last. */
export function sortedBy(items: Operand[], keyOf: (item: Operand) => Operand, budget: Budget): Operand[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort(({ key: one }, { key: other }) => {
      budget.spend(1);

      return one === null || other === null
        ? Number(one === null) - Number(other === null)
        : order(one, other, budget);
    })
    .map(({ item }) => item);
}
