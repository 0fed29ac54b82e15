import { mapFields } from '../fields.ts';
import type { Quote, Value } from '../value.ts';
import { MASK } from './mask.ts';

/** A shorter value turns up in a text by chance, so it counts only where it stands alone. */
const MIN_LENGTH = 4;

export function textsIn(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return value === '' ? [] : [String(value)];

  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** Those of the values that the company's code has put into what it gave back. */
export function quotedIn(given: unknown, handed: Quote[]): Quote[] {
  const texts = handed.length > 0 ? textsIn(given) : [];

  return handed.filter(({ text }) =>
    texts.some((each) => (text.length < MIN_LENGTH ? each === text : each.includes(text))),
  );
}

export function textWithout(text: string, quotes: Quote[]): string {
  if (quotes.some((quote) => quote.text === text)) return MASK;

  return quotes
    .filter((quote) => quote.text.length >= MIN_LENGTH)
    .sort((one, other) => other.text.length - one.text.length)
    .reduce((rest, quote) => rest.replaceAll(quote.text, MASK), text);
}

export function valueWithout(value: Value, quotes: Quote[]): Value {
  if (quotes.length === 0 || value === null || typeof value === 'boolean') return value;
  if (Array.isArray(value)) return value.map((item) => valueWithout(item, quotes));
  if (typeof value === 'object') return mapFields(value, (item) => valueWithout(item, quotes));

  const text = textWithout(String(value), quotes);

  return text === String(value) ? value : text;
}
