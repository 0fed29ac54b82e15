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
};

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
    const phrase = PHRASES[filter.operator] ?? humanize(filter.operator).toLowerCase();

    return `${humanize(filter.field.replace(':', ' '))} ${phrase} ${valueInWords(filter.value)}`.trim();
  }

  return filter.conditions
    .map((each) => ('field' in each ? filterInWords(each) : `(${filterInWords(each)})`))
    .join(` ${filter.aggregator.toLowerCase()} `);
}
