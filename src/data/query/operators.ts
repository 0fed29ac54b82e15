import type { ColumnType, Kind } from '../../db/description.ts';
import { OPERATORS, type Operator } from '../../definition/filter.ts';
import { COUNTED_PERIODS, FIXED_PERIODS } from './periods.ts';

const PRESENCE: Operator[] = ['Present', 'Blank', 'Missing'];
const EQUALITY: Operator[] = ['Equal', 'NotEqual', 'In', 'NotIn', ...PRESENCE];
const ORDER: Operator[] = [...EQUALITY, 'LessThan', 'GreaterThan', 'LessThanOrEqual', 'GreaterThanOrEqual'];
const PERIODS = OPERATORS.filter((operator) => operator in FIXED_PERIODS || operator in COUNTED_PERIODS);
const CALENDAR: Operator[] = [...ORDER, 'Before', 'After', ...PERIODS];
const TEXT: Operator[] = [
  ...EQUALITY,
  'Like',
  'ILike',
  'Match',
  'StartsWith',
  'EndsWith',
  'Contains',
  'IStartsWith',
  'IEndsWith',
  'IContains',
  'NotContains',
  'NotIContains',
  'LongerThan',
  'ShorterThan',
];

const OPERATORS_BY_KIND: Record<Kind, Operator[]> = {
  text: TEXT,
  other: TEXT,
  enum: TEXT,
  integer: ORDER,
  decimal: ORDER,
  float: ORDER,
  time: ORDER,
  timestamp: CALENDAR,
  instant: CALENDAR,
  date: CALENDAR,
  boolean: EQUALITY,
  uuid: EQUALITY,
  binary: EQUALITY,
  json: PRESENCE,
  array: [...PRESENCE, 'IncludesAll', 'IncludesNone'],
};

export function operatorsOf({ kind, element }: ColumnType): Operator[] {
  const hasIncomparableItems = element?.kind === 'json' || element?.kind === 'other';

  return hasIncomparableItems ? PRESENCE : OPERATORS_BY_KIND[kind];
}

export function isSortable({ kind }: ColumnType): boolean {
  return kind !== 'json' && kind !== 'array' && kind !== 'binary';
}

export function isTextual({ kind }: ColumnType): boolean {
  return kind === 'text' || kind === 'enum' || kind === 'other';
}
