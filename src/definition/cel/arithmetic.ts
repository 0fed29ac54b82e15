import { Duration } from '@marcbachmann/cel-js/evaluator';
import { Decimal } from 'decimal.js';
import { isWithinLimit, MAX_DIGITS } from '../number.ts';
import { type Budget, ExpressionFailure } from './budget.ts';
import { durationOf, MILLISECOND, nanosecondsOf } from './duration.ts';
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

const EARLIEST = Date.parse('0001-01-01T00:00:00Z');
const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

function nanosecondsIn(time: Date | Duration): bigint {
  return time instanceof Date ? BigInt(time.getTime()) * MILLISECOND : nanosecondsOf(time);
}

function dateAt(nanoseconds: bigint): Date {
  const milliseconds = Number(nanoseconds / MILLISECOND) - (nanoseconds % MILLISECOND < 0n ? 1 : 0);
  if (milliseconds >= EARLIEST && milliseconds <= LATEST) return new Date(milliseconds);

  throw new ExpressionFailure('a date is outside the years 1 to 9999');
}

function onTimes(sign: 1n | -1n, left: Operand, right: Operand): Operand | undefined {
  const sum = (first: Date | Duration, second: Date | Duration): bigint =>
    nanosecondsIn(first) + sign * nanosecondsIn(second);

  if (left instanceof Date && right instanceof Duration) return dateAt(sum(left, right));
  if (left instanceof Duration && right instanceof Duration) return durationOf(sum(left, right));
  if (left instanceof Duration && right instanceof Date && sign === 1n) return dateAt(sum(left, right));
  if (left instanceof Date && right instanceof Date && sign === -1n) return durationOf(sum(left, right));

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

  return onTimes(1n, left, right);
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
  if (operator === '-') result = onTimes(-1n, left, right);
  if (result !== undefined) return result;

  throw new ExpressionFailure(`"${operator}" does not work on ${kindOf(left)} and ${kindOf(right)}`);
}
