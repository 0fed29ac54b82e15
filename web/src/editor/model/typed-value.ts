import type { FieldType, Value } from '../../../../src/definition/value.ts';
import { numberInLocale, readNumber } from '../../wording/numbers.ts';

const NUMERAL = /^-?\d+(\.\d+)?$/;
const NOT_TEXT: (FieldType | undefined)[] = ['Number', 'Boolean', 'Json', 'Array', undefined];

export function textOf(value: Value | undefined): string {
  if (value === null || value === undefined) return '';

  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** `1.000` is unclear where a point sets off thousands. The question mark keeps it from being taken for 1. */
export function numeralFrom(text: string, locale?: string): string {
  return readNumber(text, locale) ?? (/^\s*[+-]?\d+\.\d+\s*$/.test(text) ? `${text}?` : text);
}

export function shownAs(value: Value | undefined, type: FieldType | undefined): string {
  const text = textOf(value);

  return type === 'Number' && NUMERAL.test(text) ? numberInLocale(text) : text;
}

/** Text stays text unless the field holds something else and reading it loses no digit. */
export function valueFrom(typed: string, type: FieldType | undefined, locale?: string): Value {
  if (typed === '') return null;

  const text = type === 'Number' ? numeralFrom(typed, locale) : typed;
  if (!NOT_TEXT.includes(type)) return text;

  try {
    const parsed: Value = JSON.parse(text);
    const isExact = JSON.stringify(parsed).replace(/\s/g, '') === text.replace(/\s/g, '');

    return isExact && typeof parsed !== 'string' ? parsed : text;
  } catch {
    return text;
  }
}
