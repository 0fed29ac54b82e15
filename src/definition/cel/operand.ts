import { Duration } from '@marcbachmann/cel-js/evaluator';
import { Decimal } from 'decimal.js';
import { parseDate } from '../date.ts';
import { Exact, parseNumber, toJsonNumber } from '../number.ts';
import type { Facts, FieldType, Types, Value } from '../value.ts';
import type { Budget } from './budget.ts';
import { spellDuration } from './duration.ts';

/** A value while an expression works on it. Every number is a `Decimal`, so all kinds of number mix. */
export type Operand = null | boolean | string | Decimal | Date | Duration | Operand[] | Map<string, Operand>;

/** How a number or a date was written, so that a plain copy comes out as it went in. */
const originals = new WeakMap<Decimal | Date, string | number>();

function remembering(original: string | number, parsed: Decimal | Date | undefined): Operand {
  if (parsed === undefined) return String(original);

  originals.set(parsed, original);

  return parsed;
}

export function fromValue(value: Value, type?: FieldType | Types): Operand {
  const types = typeof type === 'object' ? type : undefined;

  // A safe integer has only one spelling.
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? new Exact(value || 0) : remembering(value, new Exact(value));
  if (Array.isArray(value)) return value.map((item) => fromValue(item, types));
  if (value !== null && typeof value === 'object') return fromFacts({ values: value, types });
  if (typeof value !== 'string') return value ?? null;
  if (type === 'Number') return remembering(value, parseNumber(value));
  if (type === 'Date' || type === 'Dateonly') return remembering(value, parseDate(value));

  return value;
}

export function fromFacts({ values, types }: Facts): Map<string, Operand> {
  return new Map(Object.entries(values).map(([name, value]) => [name, fromValue(value, types?.[name])]));
}

export function toValue(operand: Operand, budget: Budget): Value {
  budget.spend(1);

  if (Array.isArray(operand)) return operand.map((item) => toValue(item, budget));
  if (operand instanceof Map) {
    return Object.fromEntries(
      [...operand].map(([key, item]) => [toText(key, budget), toValue(item, budget)]),
    );
  }
  if (operand instanceof Decimal) {
    const original = originals.get(operand);

    return typeof original === 'number' ? original : toJsonNumber(operand);
  }

  return operand === null || typeof operand === 'boolean' ? operand : toText(operand, budget);
}

function spell(operand: Operand, budget: Budget): string {
  if (operand === null) return '';
  if (operand instanceof Decimal) return String(originals.get(operand) ?? operand.toFixed());
  if (operand instanceof Date) return String(originals.get(operand) ?? operand.toISOString());
  if (operand instanceof Duration) return spellDuration(operand);
  if (Array.isArray(operand) || operand instanceof Map) return JSON.stringify(toValue(operand, budget));

  return String(operand);
}

export function toText(operand: Operand, budget: Budget): string {
  const text = spell(operand, budget);
  budget.spendOnText(text.length);

  return text;
}

export function kindOf(operand: Operand): string {
  if (operand === null) return 'null';
  if (typeof operand === 'string') return 'text';
  if (typeof operand === 'boolean') return 'a boolean';
  if (operand instanceof Decimal) return 'a number';
  if (operand instanceof Date) return 'a date';
  if (operand instanceof Duration) return 'a duration';

  return Array.isArray(operand) ? 'a list' : 'a map';
}

/** Whether it was written as a day, with no time. */
export function isPlainDay(operand: Operand): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(String(operand instanceof Date ? originals.get(operand) : operand));
}
