import { parseDate } from './date.ts';
import { isAccepted, isFile } from './file.ts';
import type { FormField } from './form-schema.ts';
import { Exact, parseNumber, toJsonNumber } from './number.ts';
import { type FieldType, isValues, type Value } from './value.ts';

export type SingleType = Exclude<FormField['type'], 'list'>;
type Reader = { type: FieldType; expected: string; read: (value: Value) => Value | undefined };

/** A JSON number past 2^53 was rounded before it got here. */
function isTrustworthy(value: Value): value is number {
  return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function readString(value: Value): Value | undefined {
  if (typeof value === 'string') return value;

  return isTrustworthy(value) || typeof value === 'boolean' ? String(value) : undefined;
}

function readNumber(value: Value): Value | undefined {
  if (isTrustworthy(value)) return value;

  const number = typeof value === 'string' ? parseNumber(value.trim()) : undefined;

  return number && toJsonNumber(number);
}

function readBoolean(value: Value): Value | undefined {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : value;
  if (word === true || word === 'true') return true;

  return word === false || word === 'false' ? false : undefined;
}

function readDate(value: Value): Value | undefined {
  return typeof value === 'string' && parseDate(value.trim()) ? value.trim() : undefined;
}

function readRecordId(value: Value): Value | undefined {
  return typeof value === 'boolean' ? undefined : readString(value);
}

function readFile(value: Value): Value | undefined {
  return typeof value === 'string' || isValues(value) ? value : undefined;
}

export const READERS: Record<SingleType, Reader> = {
  string: { type: 'String', expected: 'text', read: readString },
  number: {
    type: 'Number',
    expected: 'a number, such as 12.5 (send a very large one as a string)',
    read: readNumber,
  },
  boolean: { type: 'Boolean', expected: 'true or false', read: readBoolean },
  date: { type: 'Date', expected: 'a date, such as 2026-03-31 or 2026-03-31T09:00:00Z', read: readDate },
  record: { type: 'String', expected: 'the id of a record', read: readRecordId },
  file: { type: 'Json', expected: 'the fileHandle that requestActionFileUpload returned', read: readFile },
};

export function isBlank(value: Value | undefined): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** Below 0 if the value comes before the bound. A bound that is a day takes in all of that day. */
function compareWith(type: FormField['type'], value: Value, bound: string | number): number {
  const [text, limit] = [String(value), String(bound).trim()];
  if (type === 'number') return new Exact(text).comparedTo(parseNumber(limit) ?? Number.NaN);

  const isDay = !limit.includes(':');

  return Number(parseDate(isDay ? text.slice(0, 10) : text)) - Number(parseDate(limit));
}

/** Why a value of the field's type is not one that the field takes. */
export function breachOf(field: FormField, value: Value): string | undefined {
  const { type, enum: choices, min, max, decimals, accept } = field;
  const [least, most] = type === 'date' ? ['on or after', 'on or before'] : ['at least', 'at most'];

  if (choices && type !== 'list' && !choices.some((choice) => READERS[type].read(choice) === value))
    return `must be one of: ${choices.join(', ')}`;
  if (min !== undefined && compareWith(type, value, min) < 0) return `must be ${least} ${min}`;
  if (max !== undefined && compareWith(type, value, max) > 0) return `must be ${most} ${max}`;
  if (decimals !== undefined && new Exact(String(value)).decimalPlaces() > decimals)
    return decimals === 0
      ? 'must be a whole number'
      : `must have at most ${decimals} ${decimals === 1 ? 'decimal' : 'decimals'}`;

  return accept && isFile(value) && !isAccepted(value, accept)
    ? `must be a file of the type ${accept.join(' or ')}`
    : undefined;
}
