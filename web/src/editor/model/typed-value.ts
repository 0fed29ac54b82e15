import type { FieldType, Value } from '../../../../src/definition/value.ts';

const NOT_TEXT: (FieldType | undefined)[] = ['Number', 'Boolean', 'Json', 'Array', undefined];

export function textOf(value: Value | undefined): string {
  if (value === null || value === undefined) return '';

  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Text stays text unless the field holds something else and reading it loses no digit. */
export function valueFrom(text: string, type: FieldType | undefined): Value {
  if (text === '') return null;
  if (!NOT_TEXT.includes(type)) return text;

  try {
    const parsed: Value = JSON.parse(text);
    const isExact = JSON.stringify(parsed).replace(/\s/g, '') === text.replace(/\s/g, '');

    return isExact && typeof parsed !== 'string' ? parsed : text;
  } catch {
    return text;
  }
}
