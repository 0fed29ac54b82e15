import type { Value, Values } from '../definition/value.ts';

export const MAX_VALUE_LENGTH = 2000;

/** Keeps one row from flooding a model. An oversized list or object becomes the start of its JSON, as text. */
export function cutOversized(values: Values): Values {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, cutValue(value)]));
}

function cutValue(value: Value): Value {
  if (typeof value === 'string') return cutText(value);
  if (value === null || typeof value !== 'object') return value;

  const json = JSON.stringify(value);

  return json.length > MAX_VALUE_LENGTH ? cutText(json) : value;
}

function cutText(text: string): string {
  if (text.length <= MAX_VALUE_LENGTH) return text;

  const start = text.slice(0, MAX_VALUE_LENGTH).replace(/[\uD800-\uDBFF]$/, '');

  return `${start}… [cut: ${text.length - start.length} more characters]`;
}
