import type { Collection } from '../catalog.ts';
import { type Path, templatesIn } from '../cel/template.ts';
import { parseDate } from '../date.ts';
import type { Finding } from '../document/problem.ts';
import type { Slot } from '../form.ts';
import { suggestionFor } from '../suggest.ts';
import type { FieldType, Value } from '../value.ts';
import { checkField, checkName, named } from './context.ts';

const NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;
const A_DATE = {
  expected: 'a date, such as 2026-03-31',
  fits: (text: string) => parseDate(text.slice(0, 10)) !== undefined,
};

/** Never stricter than the database's own rules, which are applied when the step runs. */
const SPELLINGS: Partial<Record<FieldType, { expected: string; fits(text: string): boolean }>> = {
  Number: { expected: 'a number, such as 12.5', fits: (text) => NUMBER.test(text) },
  Boolean: { expected: 'true or false', fits: (text) => /^(true|false|0|1)$/i.test(text) },
  Date: A_DATE,
  Dateonly: A_DATE,
  Time: { expected: 'a time, such as 09:30', fits: (text) => /^([01]\d|2[0-3]):[0-5]\d/.test(text) },
  Uuid: { expected: 'a UUID', fits: (text) => /^[\da-f]{32}$/i.test(text.replaceAll('-', '')) },
};

function expectedInPlaceOf(value: Exclude<Value, null>, { type }: Slot): string | undefined {
  if (type === undefined || type === 'Json') return undefined;
  if (type === 'Array') return Array.isArray(value) ? undefined : 'a list';

  const { expected, fits } = SPELLINGS[type] ?? { expected: 'text', fits: () => true };

  return typeof value !== 'object' && fits(String(value)) ? undefined : expected;
}

function warnOfCurlyQuotes(value: Value, path: Path): Finding[] {
  if (typeof value !== 'string' || !/^[“‘][^“”]*[”’]$/.test(value)) return [];

  const message = 'The curly quotes around this value are part of it.';

  return [{ path, severity: 'warning', message, suggestion: 'Use straight quotes, unless you mean that.' }];
}

/** A value that is written out in the file, against the type of its field. */
export function checkLiteral(value: Value | undefined, field: Slot, path: Path): Finding[] {
  if (value === undefined || value === null || templatesIn(value).length > 0) return [];

  const expected = expectedInPlaceOf(value, field);
  if (expected === undefined) return warnOfCurlyQuotes(value, path);

  // The value is not quoted, because in the settings it may have come from the environment.
  const message = `The field "${field.name}" takes ${expected}.`;

  return [
    { path, severity: 'fails-step', message, suggestion: 'Correct the value, or compute it with ${{ }}.' },
  ];
}

function isChoice(text: string, slot: Slot, choices: string[]): boolean {
  if (slot.type === 'Number') return choices.some((choice) => Number(choice) === Number(text));
  if (slot.type === 'Date')
    return choices.some((choice) => parseDate(choice)?.getTime() === parseDate(text)?.getTime());

  // A column of text with choices is a MySQL SET, which lists any number of them.
  const isSet = slot.type === 'String' && 'operators' in slot;

  return (isSet ? text.split(',').filter(Boolean) : [text]).every((part) => choices.includes(part));
}

/** For a value that something with a fixed list of choices is compared with. */
export function warnOfUnknownChoice(text: string, slot: Slot, path: Path): Finding[] {
  const { name, enumValues } = slot;
  if (!enumValues || isChoice(text, slot, enumValues)) return [];

  const message = `The field "${name}" is never "${text}".`;

  return [
    { path, severity: 'warning', isNeverMeant: true, message, suggestion: suggestionFor(text, enumValues) },
  ];
}

/** Without a value, only whether the field can be written. */
export function checkWrite(
  name: string,
  value: Value | undefined,
  collection: Collection,
  path: Path,
): Finding[] {
  const field = named(collection.fields, name);
  if (!field) return checkField(name, collection, path);

  if (field.isReadOnly) {
    return [{ path, message: `The field "${name}" is read-only.`, suggestion: 'Leave it out of this step.' }];
  }

  if (value === null && (field.isRequired || field.isNeverEmpty)) {
    return [
      {
        path,
        severity: 'fails-step',
        message: `The field "${name}" cannot be empty.`,
        suggestion: 'Give it a value.',
      },
    ];
  }

  const isLiteral = typeof value === 'string' && templatesIn(value).length === 0;

  const { type, enumValues } = field;
  if (!isLiteral || !enumValues) return checkLiteral(value, field, path);

  // Text with choices is a MySQL SET, which lists any number of them.
  const chosen = type === 'Enum' ? [value] : value.split(',').filter(Boolean);

  return chosen.flatMap((choice) => checkName(`${name} value`, choice, enumValues, path));
}
