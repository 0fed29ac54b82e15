import type { Filter, FilterLeaf } from '../../src/definition/filter.ts';
import type { Value, Values } from '../../src/definition/value.ts';

/** A Wednesday afternoon. The periods below are written out for it, and share no code with the product. */
export const NOW = '2024-05-15T15:30:00Z';

const PERIODS: Record<string, [string, string]> = {
  Today: ['2024-05-15', '2024-05-16'],
  Yesterday: ['2024-05-14', '2024-05-15'],
  PreviousWeek: ['2024-05-06', '2024-05-13'],
  PreviousMonth: ['2024-04-01', '2024-05-01'],
  PreviousQuarter: ['2024-01-01', '2024-04-01'],
  PreviousYear: ['2023-01-01', '2024-01-01'],
};

export function evaluate(filter: Filter, row: Values): boolean {
  if (!('aggregator' in filter)) return holds(filter, row[filter.field] ?? null);

  const results = filter.conditions.map((condition) => evaluate(condition, row));

  return filter.aggregator === 'And' ? !results.includes(false) : results.includes(true);
}

export function rank(field: string, value: Value | undefined): number | string {
  if (field === 'day') return Date.parse(`${value}T00:00:00Z`);
  if (field === 'moment') return Date.parse(`${value}Z`);

  return field === 'label' || field === 'clock' ? String(value) : Number(value);
}

function holds(leaf: FilterLeaf, cell: Value): boolean {
  const { field, operator, value } = leaf;
  const same = (other: Value | undefined): boolean =>
    other === null || cell === null ? other === cell : rank(field, other) === rank(field, cell);

  if (operator.startsWith('Not')) return !holds({ ...leaf, operator: operator.slice(3) as 'Equal' }, cell);
  if (operator === 'Equal') return same(value);
  if (operator === 'In') return (value as Value[]).some(same);
  if (operator === 'Missing') return cell === null;
  if (operator === 'Blank') return cell === null || cell === '';
  if (operator === 'Present') return cell !== null && cell !== '';
  if (cell === null) return false;
  if (field === 'label') return holdsForText(operator, String(cell), String(value));

  const [left, right] = [rank(field, cell), rank(field, value)];
  if (operator === 'LessThan' || operator === 'Before') return left < right;
  if (operator === 'GreaterThan' || operator === 'After') return left > right;
  if (operator === 'LessThanOrEqual') return left <= right;
  if (operator === 'GreaterThanOrEqual') return left >= right;

  return holdsForTime(operator, Number(left), Number(value));
}

function holdsForText(operator: string, text: string, value: string): boolean {
  if (operator.startsWith('I'))
    return holdsForText(operator.slice(1), text.toLowerCase(), value.toLowerCase());
  if (operator === 'StartsWith') return text.startsWith(value);
  if (operator === 'EndsWith') return text.endsWith(value);
  if (operator === 'Contains') return text.includes(value);
  if (operator === 'LongerThan') return [...text].length > Number(value);
  if (operator === 'ShorterThan') return [...text].length < Number(value);
  if (operator === 'Match') return new RegExp(value, 'su').test(text);

  return isLike([...text], [...value]);
}

function isLike(text: string[], [head, ...rest]: string[]): boolean {
  if (head === undefined) return text.length === 0;
  if (head === '%') return isLike(text, rest) || (text.length > 0 && isLike(text.slice(1), [head, ...rest]));
  if (head === '\\' && ['%', '_', '\\'].includes(rest[0] ?? '')) {
    return text[0] === rest[0] && isLike(text.slice(1), rest.slice(1));
  }

  return text.length > 0 && (head === '_' || head === text[0]) && isLike(text.slice(1), rest);
}

function holdsForTime(operator: string, time: number, count: number): boolean {
  const now = Date.parse(NOW);
  const today = Date.parse('2024-05-15');
  const daysAgo = Date.UTC(2024, 4, 15 - count);

  if (operator === 'Past') return time < now;
  if (operator === 'Future') return time > now;
  if (operator === 'BeforeXHoursAgo') return (now - time) / 3_600_000 > count;
  if (operator === 'AfterXHoursAgo') return (now - time) / 3_600_000 < count;
  if (operator === 'PreviousXDays') return time >= daysAgo && time < today;
  if (operator === 'PreviousXDaysToDate') return time >= daysAgo && time <= now;

  const period = PERIODS[operator.replace('ToDate', '')];
  if (!period) throw new Error(`The oracle does not know ${operator}`);
  const [start, end] = [Date.parse(period[0]), Date.parse(period[1])];

  return operator.endsWith('ToDate') ? time >= end && time <= now : time >= start && time < end;
}
