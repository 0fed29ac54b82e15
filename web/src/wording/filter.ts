import { type Filter, isOnRelation, relatedFilterOf } from '../../../src/definition/filter.ts';
import type { Value } from '../../../src/definition/value.ts';
import { humanize } from './names.ts';

const PHRASES: Record<string, string> = {
  Equal: 'is',
  NotEqual: 'is not',
  LessThan: 'is less than',
  GreaterThan: 'is more than',
  LessThanOrEqual: 'is at most',
  GreaterThanOrEqual: 'is at least',
  In: 'is one of',
  NotIn: 'is none of',
  Present: 'is filled in',
  Blank: 'is empty',
  Has: 'has at least one',
  HasNone: 'has none',
  ILike: 'is like, in any case',
  IContains: 'contains, in any case',
  IStartsWith: 'starts with, in any case',
  IEndsWith: 'ends with, in any case',
  NotContains: 'does not contain',
  NotIContains: 'does not contain, in any case',
};

export function operatorInWords(operator: string): string {
  return PHRASES[operator] ?? humanize(operator).toLowerCase();
}

function valueInWords(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(valueInWords).join(', ');

  return String(value ?? '').replace(/\$\{\{\s*user\.(?:tags\.)?(\w+)\s*\}\}/g, "the user's $1");
}

export function filterInWords(filter: Filter): string {
  if ('field' in filter && isOnRelation(filter)) {
    const related = relatedFilterOf(filter);
    const subject = `${filter.operator === 'Has' ? 'has' : 'has no'} ${humanize(filter.field).toLowerCase()}`;

    return related ? `${subject} where (${filterInWords(related)})` : subject;
  }
  if ('field' in filter) {
    const phrase = operatorInWords(filter.operator);

    return `${humanize(filter.field.replace(':', ' '))} ${phrase} ${valueInWords(filter.value)}`.trim();
  }

  return filter.conditions
    .map((each) => ('field' in each ? filterInWords(each) : `(${filterInWords(each)})`))
    .join(` ${filter.aggregator.toLowerCase()} `);
}
