import { Environment, type ParseResult } from '@marcbachmann/cel-js';
import { Duration } from '@marcbachmann/cel-js/evaluator';
import { Decimal } from 'decimal.js';
import { parseDate } from '../date.ts';
import { Exact, parseNumber } from '../number.ts';
import { type Budget, ExpressionFailure } from './budget.ts';
import { DATE_PARTS, datePart } from './date-parts.ts';
import { durationOf, durationPart, nanosecondsOf } from './duration.ts';
import { format } from './format.ts';
import { LIST_METHODS } from './lists.ts';
import { kindOf, type Operand, toText } from './operand.ts';
import { TEXT_METHODS } from './text.ts';

/** The least and the most arguments that a call takes, not counting its receiver. */
export type Arity = [least: number, most: number];

export interface Surroundings {
  budget: Budget;
  /** The project's, in which `format` writes a time by default. */
  timeZone?: string;
}

export const FUNCTIONS = new Map<string, Arity>([
  ...['has', 'size', 'string', 'int', 'double', 'bool', 'dyn', 'timestamp', 'duration'].map(
    (name): [string, Arity] => [name, [1, 1]],
  ),
  ['round', [1, 2]],
  ['format', [2, 3]],
]);

export const MACROS = ['all', 'exists', 'exists_one', 'filter', 'map', 'sortBy'];
/** These give some or all of a list's own items. */
export const SELECTIONS = ['filter', 'sortBy', 'distinct', 'reverse'];

export const METHODS = new Map<string, Arity>([
  ...['size', 'lowerAscii', 'upperAscii', 'trim', ...LIST_METHODS.keys()].map((name): [string, Arity] => [
    name,
    [0, 0],
  ]),
  ...['startsWith', 'endsWith', 'contains'].map((name): [string, Arity] => [name, [1, 1]]),
  ...['indexOf', 'substring', 'split'].map((name): [string, Arity] => [name, [1, 2]]),
  ...['join', ...DATE_PARTS].map((name): [string, Arity] => [name, [0, 1]]),
  ...MACROS.map((name): [string, Arity] => [name, [2, name === 'map' ? 3 : 2]]),
]);

/** The library reads a duration with a pattern that is slow on long text. */
const MAX_DURATION_LENGTH = 40;
/** The library reads a unit that has no number as zero. */
const BARE_UNIT = /(^[+-]?|[sh])\.?[a-zµ]|m\.?[a-rt-zµ]|m\.s/;
const TIME_ZONE_COST = 200;
const FORMAT_COST = 10;

export const environment = new Environment({
  unlistedVariablesAreDyn: true,
  homogeneousAggregateLiterals: false,
});

const libraryCalls = new Map<string, ParseResult>();

function toLibrary(operand: Operand): unknown {
  return operand instanceof Decimal && operand.isInteger() ? BigInt(operand.toFixed()) : operand;
}

function callLibrary(source: string, operands: Operand[]): Operand {
  const call = libraryCalls.get(source) ?? environment.parse(source);
  libraryCalls.set(source, call);

  const result: Operand | bigint = call(
    Object.fromEntries(operands.map((operand, index) => [`a${index}`, toLibrary(operand)])),
  );

  return typeof result === 'bigint' ? new Exact(result.toString()) : result;
}

function numberOf(operand: Operand): Decimal | undefined {
  if (typeof operand === 'string') return parseNumber(operand);

  return operand instanceof Decimal ? operand : undefined;
}

function parseDuration(text: Operand): Duration | undefined {
  if (text === '0') return durationOf(0n);
  if (typeof text !== 'string' || text.length > MAX_DURATION_LENGTH || BARE_UNIT.test(text)) return undefined;

  return durationOf(nanosecondsOf(callLibrary('duration(a0)', [text]) as Duration));
}

function partOf(name: string, [time, zone]: Operand[]): Decimal | undefined {
  let part: number | bigint | undefined;
  if (time instanceof Date && (zone === undefined || typeof zone === 'string'))
    part = datePart(name, time, zone);
  if (time instanceof Duration && zone === undefined) part = durationPart(name, time);

  return part === undefined ? undefined : new Exact(String(part));
}

function applyFunction(
  name: string,
  operands: Operand[],
  { budget, timeZone }: Surroundings,
): Operand | undefined {
  const [first = null, second = new Exact(0)] = operands;

  switch (name) {
    case 'dyn':
      return first;
    case 'size':
      if (Array.isArray(first)) return new Exact(first.length);
      return first instanceof Map ? new Exact(first.size) : callLibrary('size(a0)', operands);
    case 'string':
      return toText(first, budget);
    case 'double':
      return numberOf(first);
    case 'int':
      return first instanceof Date
        ? new Exact(first.getTime()).dividedBy(1000).floor()
        : numberOf(first)?.trunc();
    case 'round':
      return second instanceof Decimal ? numberOf(first)?.toDecimalPlaces(second.toNumber()) : undefined;
    case 'format':
      budget.spend(FORMAT_COST);

      return format(operands, timeZone);
    case 'timestamp':
      if (first instanceof Date) return first;
      if (typeof first !== 'string') return callLibrary('timestamp(a0)', operands);
      return first.startsWith('0000') ? undefined : parseDate(first);
    case 'duration':
      return first instanceof Duration ? first : parseDuration(first);
    default:
      return callLibrary(`${name}(a0)`, operands);
  }
}

function applyMethod(name: string, operands: Operand[], { budget }: Surroundings): Operand | undefined {
  const [receiver, ...rest] = operands;
  const onList = LIST_METHODS.get(name);
  if (onList && Array.isArray(receiver)) {
    budget.spend(receiver.length);

    return onList(receiver, budget);
  }

  if (DATE_PARTS.includes(name)) {
    if (rest.length > 0) budget.spend(TIME_ZONE_COST);

    return partOf(name, operands);
  }

  if (name === 'join' && Array.isArray(receiver)) {
    for (const item of receiver) budget.spendOnText(lengthOf(item) + lengthOf(rest[0]));
    budget.spend(receiver.length);
  }

  const onText = TEXT_METHODS.get(name);
  const result =
    onText && typeof receiver === 'string'
      ? onText(receiver, ...rest)
      : callLibrary(`a0.${name}(${rest.map((_, index) => `a${index + 1}`).join()})`, operands);
  if (Array.isArray(result)) budget.spend(result.length);

  return result;
}

function lengthOf(operand: Operand | undefined): number {
  return typeof operand === 'string' ? operand.length : 0;
}

/** A method's receiver is its first operand. */
export function call(
  form: 'function' | 'method',
  name: string,
  operands: Operand[],
  surroundings: Surroundings,
): Operand {
  for (const operand of operands) surroundings.budget.spendOnText(lengthOf(operand));

  let cause: unknown;

  try {
    const apply = form === 'method' && name !== 'size' ? applyMethod : applyFunction;
    const result = apply(name, operands, surroundings);
    if (result !== undefined) return result;
  } catch (error) {
    if (error instanceof ExpressionFailure) throw error;
    cause = error;
  }

  // The library's own messages quote the values.
  const given = operands.map(kindOf).join(', ');
  throw new ExpressionFailure(`${name}() cannot use what it was given (${given})`, { cause });
}
