import { Duration } from '@marcbachmann/cel-js/evaluator';
import { Decimal } from 'decimal.js';
import { isWithinLimit, MAX_DIGITS } from '../number.ts';
import { type Budget, ExpressionFailure } from './budget.ts';
import { kindOf, type Operand } from './operand.ts';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';

const QUOTIENT_DECIMALS = 20;
const DIVISION_COST = 10;
const DIGIT_PAIRS_PER_OPERATION = 100;

function divide(left: Decimal, right: Decimal): Decimal {
  const quotient = left.dividedBy(right);

  return isWithinLimit(quotient) ? quotient : quotient.toDecimalPlaces(QUOTIENT_DECIMALS);
}

const ON_NUMBERS: Record<ArithmeticOperator, (left: Decimal, right: Decimal) => Decimal> = {
  '+': (left, right) => left.plus(right),
  '-': (left, right) => left.minus(right),
  '*': (left, right) => left.times(right),
  '/': divide,
  '%': (left, right) => left.modulo(right),
};

function onNumbers(operator: ArithmeticOperator, left: Decimal, right: Decimal, budget: Budget): Decimal {
  budget.spend((left.precision() * right.precision()) / DIGIT_PAIRS_PER_OPERATION);

  if (operator === '/' || operator === '%') {
    if (right.isZero()) throw new ExpressionFailure('it divides by zero');
    budget.spend(DIVISION_COST + right.precision());
  }

  const result = ON_NUMBERS[operator](left, right);
  if (!isWithinLimit(result)) throw new ExpressionFailure(`a number has more than ${MAX_DIGITS} digits`);

  return result;
}

function durationOf(milliseconds: number): Duration {
  return new Duration(BigInt(Math.trunc(milliseconds / 1000)), Math.round((milliseconds % 1000) * 1e6));
}

function onTimes(sign: 1 | -1, left: Operand, right: Operand): Operand | undefined {
  const milliseconds = (): number => Number(left) + sign * Number(right);

  if (left instanceof Date && right instanceof Duration) return new Date(milliseconds());
  if (left instanceof Duration && right instanceof Duration) return durationOf(milliseconds());
  if (left instanceof Duration && right instanceof Date && sign === 1) return new Date(milliseconds());
  if (left instanceof Date && right instanceof Date && sign === -1) return durationOf(milliseconds());

  return undefined;
}

function add(left: Operand, right: Operand, budget: Budget): Operand | undefined {
  if (typeof left === 'string' && typeof right === 'string') {
    budget.spendOnText(left.length + right.length);

    return left + right;
  }

  if (Array.isArray(left) && Array.isArray(right)) {
    budget.spend(left.length + right.length);

    return [...left, ...right];
  }

  return onTimes(1, left, right);
}

export function calculate(
  operator: ArithmeticOperator,
  left: Operand,
  right: Operand,
  budget: Budget,
): Operand {
  if (left instanceof Decimal && right instanceof Decimal) return onNumbers(operator, left, right, budget);

  let result: Operand | undefined;
  if (operator === '+') result = add(left, right, budget);
  if (operator === '-') result = onTimes(-1, left, right);
  if (result !== undefined) return result;

  throw new ExpressionFailure(`"${operator}" does not work on ${kindOf(left)} and ${kindOf(right)}`);
}
