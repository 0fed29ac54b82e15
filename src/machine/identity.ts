import { crc32 } from 'node:zlib';
import type { Field } from '../definition/catalog.ts';
import type { Value, Values } from '../definition/value.ts';

/** Stands among a row's fields for which row it is. */
export const IDENTITY = '(the record)';

const CREATION_TIME =
  /^(created|inserted)(_?(at|on|date|time))?$|^(creation|create)_?(date|time)$|^date_?created$/i;
/** Enough to tell two values apart, and too little to tell what either is. */
const MARK_RANGE = 4096;

export function isCreationTime(field: string): boolean {
  return CREATION_TIME.test(field);
}

/** A flag or a choice says little of which row it is, and a file or a document is too large to read for that. */
export function identifyingFields(fields: Field[]): string[] {
  return fields
    .filter(
      ({ type, isPrimaryKey }) =>
        !isPrimaryKey && !['Boolean', 'Enum', 'Binary', 'Json'].includes(String(type)),
    )
    .map(({ name }) => name);
}

export function identityOf(values: Values, fields: string[]): Values {
  const marks = fields.flatMap((name) => {
    const value = values[name] ?? null;

    return value === null ? [] : [[name, crc32(JSON.stringify(value)) % MARK_RANGE]];
  });

  return Object.fromEntries(marks);
}

/**
 * No database tells a row that was deleted and inserted again from one that was edited. So it counts as another if
 * its time of creation differs, or all that it held, or two thirds of that and at least three fields.
 */
export function isSameRow(before: Value, after: Value): boolean {
  if (before === null || after === null) return before === after;

  const marks = Object.entries(before as Values);
  const changed = marks.filter(([name, mark]) => (after as Values)[name] !== mark);
  if (changed.some(([name]) => isCreationTime(name))) return false;

  return changed.length < Math.max(Math.min(marks.length, 3), 2, (marks.length * 2) / 3);
}
