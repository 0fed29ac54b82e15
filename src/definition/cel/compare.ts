import { Duration } from '@marcbachmann/cel-js/evaluator';
import { Decimal } from 'decimal.js';
import { parseDate } from '../date.ts';
import { type Budget, ExpressionFailure } from './budget.ts';
import { nanosecondsOf } from './duration.ts';
import { kindOf, type Operand } from './operand.ts';
import { orderTexts } from './text.ts';

function instantOf(operand: Operand): Date | undefined {
  if (typeof operand === 'string') return parseDate(operand);

  return operand instanceof Date ? operand : undefined;
}

function orderIfComparable(left: Operand, right: Operand, budget: Budget): number | undefined {
  if (left instanceof Decimal && right instanceof Decimal) return left.comparedTo(right);
  if (left instanceof Duration && right instanceof Duration)
    return Number(nanosecondsOf(left) - nanosecondsOf(right));
  if (typeof left === 'boolean' && typeof right === 'boolean') return Number(left) - Number(right);

  if (typeof left === 'string' && typeof right === 'string') {
    budget.spendOnText(Math.min(left.length, right.length));

    return orderTexts(left, right);
  }

  const [first, second] = [instantOf(left), instantOf(right)];

  return first && second ? first.getTime() - second.getTime() : undefined;
}

/** Negative, zero or positive, as for sorting. */
export function order(left: Operand, right: Operand, budget: Budget): number {
  const result = orderIfComparable(left, right, budget);
  if (result !== undefined) return result;

  throw new ExpressionFailure(`${kindOf(left)} cannot be compared with ${kindOf(right)}`);
}

export function areEqual(left: Operand, right: Operand | undefined, budget: Budget): boolean {
  budget.spend(1);

  if (left === null || right === null || right === undefined) return left === right;

  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => areEqual(item, right[index], budget));
  }

  if (left instanceof Map && right instanceof Map) {
    if (left.size !== right.size) return false;
    budget.spend(left.size);

    return [...left].every(([key, item]) => areEqual(item, right.get(key), budget));
  }

  return orderIfComparable(left, right, budget) === 0 || spells(left, right) || spells(right, left);
}

/** An id is text in a form or an event, and may be a number in its row. */
function spells(text: Operand, number: Operand): boolean {
  return typeof text === 'string' && number instanceof Decimal && text === number.toFixed();
}

export function isIn(item: Operand, container: Operand, budget: Budget): boolean {
  if (Array.isArray(container)) return container.some((each) => areEqual(item, each, budget));
  if (container instanceof Map) return typeof item === 'string' && container.has(item);

  throw new ExpressionFailure(`"in" needs a list or a map, not ${kindOf(container)}`);
}
