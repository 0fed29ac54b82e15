import { exactInteger, plainDecimal, smallInteger, withoutTrailingZeros } from '../../db/decimal.ts';
import type { ColumnType, Kind } from '../../db/description.ts';
import type { Value } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { listChoices, quoted } from '../choices.ts';
import { parseClock, parseMoment } from './moment.ts';

const UUID =
  /^(?:\{|urn:uuid:|0x|\\x)?([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})\}?$/;
export const UUID_BYTES = 16;
const BOOLEANS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

const EXPECTED: Record<Kind, string> = {
  text: 'text without NUL characters',
  other: 'text without NUL characters',
  integer: 'a whole number (as a string when it is past 2^53)',
  decimal: 'a number (as a string when it is past 2^53)',
  float: 'a number',
  boolean: 'true or false',
  timestamp: 'a date and time such as 2024-01-31T09:30:00',
  instant: 'a date and time such as 2024-01-31T09:30:00Z',
  date: 'a date such as 2024-01-31',
  time: 'a time such as 09:30:00',
  enum: 'one of',
  uuid: 'a UUID',
  json: 'JSON',
  binary: 'base64 text',
  array: 'a list',
};

/** The one spelling of a value of this type, or `undefined` if the type cannot hold it. */
export function normalize(type: ColumnType, value: Value): Value | undefined {
  if (value === null || type.kind === 'json') return value;
  if (type.kind === 'array') return Array.isArray(value) ? normalizeElements(type, value) : undefined;
  if (typeof value === 'object') return undefined;

  // A number this large may have been rounded on its way here.
  const isInexact = typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  if (isInexact && type.kind !== 'float') return undefined;
  // A SQLite column with no type keeps a number apart from its text.
  if (type.kind === 'other' && type.isLooselyStored && typeof value === 'number') return value;

  const text = String(value);

  return normalizeText(type, text) ?? (type.unusual?.test(text) ? asUnusual(type, text) : undefined);
}

function asUnusual({ kind }: ColumnType, text: string): Value {
  return kind === 'boolean' || kind === 'integer' ? Number(text) : text;
}

function normalizeMembers(members: string[], text: string): string | undefined {
  const chosen = text === '' ? [] : text.split(',');

  return chosen.every((each) => members.includes(each))
    ? members.filter((member) => chosen.includes(member)).join(',')
    : undefined;
}

export function normalizeOrRefuse(name: string, type: ColumnType, value: Value | undefined): Value {
  const normalized = value === undefined ? undefined : normalize(type, value);
  if (normalized !== undefined) return normalized;

  throw refusal(name, expectation(type));
}

function expectation({ kind, labels, members, range, element }: ColumnType): string {
  if (members) return `any of ${listChoices(members)}, with commas between them`;
  if (labels) return `${EXPECTED.enum} ${listChoices(labels)}`;
  if (range) return `${EXPECTED.integer} from ${range.min} to ${range.max}`;

  return element ? `a list in which each item is ${expectation(element)}` : EXPECTED[kind];
}

function normalizeElements(type: ColumnType, items: Value[]): Value[] | undefined {
  const element = type.element ?? { kind: 'other' };
  const normalized = items.map((item) =>
    normalize(Array.isArray(item) && element.kind !== 'json' ? type : element, item),
  );

  return normalized.every((item) => item !== undefined) ? normalized : undefined;
}

function normalizeText(type: ColumnType, text: string): Value | undefined {
  switch (type.kind) {
    case 'integer':
      return normalizeInteger(type, text);
    case 'decimal':
      return plainDecimal(text);
    case 'float':
      return plainDecimal(text) !== undefined && Number.isFinite(Number(text)) ? Number(text) : undefined;
    case 'boolean':
      return BOOLEANS.get(text.toLowerCase());
    case 'timestamp':
    case 'instant':
      return normalizeMoment(type, text);
    case 'date':
      return parseMoment(text)?.day;
    case 'time':
      return parseClock(text);
    case 'enum':
      return type.labels?.includes(text) ? text : undefined;
    case 'uuid':
      return UUID.exec(text.toLowerCase())?.slice(1).join('-');
    case 'binary':
      return normalizeBytes(type, text);
    default:
      if (type.members) return normalizeMembers(type.members, text);

      return text.includes('\0') ? undefined : text;
  }
}

/** Bytes may be written as a UUID, where that cannot be meant as base64. */
function normalizeBytes({ fixedBytes }: ColumnType, text: string): string | undefined {
  const isBase64 = Buffer.from(text, 'base64').toString('base64') === text;
  const hex = UUID.exec(text.toLowerCase())?.slice(1).join('');
  if (hex && (!isBase64 || fixedBytes === UUID_BYTES)) return Buffer.from(hex, 'hex').toString('base64');

  return isBase64 ? text : undefined;
}

function normalizeInteger({ range }: ColumnType, text: string): Value | undefined {
  const integer = smallInteger(text) ?? wholeNumberIn(text);
  if (integer === undefined || (range && (integer < range.min || integer > range.max))) return undefined;

  return typeof integer === 'number' ? integer : exactInteger(integer);
}

function wholeNumberIn(text: string): bigint | undefined {
  const decimal = plainDecimal(text);
  const whole = decimal && withoutTrailingZeros(decimal);

  return whole === undefined || whole.includes('.') ? undefined : BigInt(whole);
}

function normalizeMoment({ kind, isLooselyStored, form }: ColumnType, text: string): string | undefined {
  const moment = parseMoment(text);
  if (!moment) return undefined;

  return kind === 'instant' || form?.unit || (isLooselyStored && moment.hasZone)
    ? `${moment.dateTime}Z`
    : moment.dateTime;
}

export function refusal(name: string, expected: string): CountersignError {
  return new CountersignError('invalid_input', `The field ${quoted(name)} takes ${expected}.`);
}
