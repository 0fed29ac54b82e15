import { stringify } from 'csv-stringify/browser/esm/sync';
import { type Change, kindOfChange } from '../../definition/writes.ts';

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/** A cell that a spreadsheet would take for a formula gets a leading apostrophe. The BOM makes Excel read UTF-8. */
export function csvOf(rows: object[], columns: string[], { isContinuation = false } = {}): string {
  return stringify(rows, {
    columns,
    header: !isContinuation,
    bom: !isContinuation,
    escape_formulas: true,
    cast: {
      boolean: String,
      number: (number) => ({ value: String(number), escape_formulas: false }),
      string: (text) => ({ value: text, escape_formulas: !NEGATIVE_NUMBER.test(text) }),
    },
    quoted_string: true,
    record_delimiter: 'windows',
  });
}

/** A line for each row, and for each field a column before and one after. */
export function changesCsv(
  changes: Change[],
  inOrder = (fields: string[], _collection: string) => fields,
): string {
  const fieldsOf = ({ collection, before, after }: Change) =>
    inOrder(Object.keys({ ...before, ...after }), collection);
  const fields = [...new Set(changes.flatMap(fieldsOf))];
  const lines = changes.map((change) => [
    kindOfChange(change),
    change.collection,
    change.recordId,
    ...fields.flatMap((field) => [change.before?.[field], change.after?.[field]]),
  ]);

  return csvOf(lines, [
    'change',
    'collection',
    'record',
    ...fields.flatMap((field) => [`${field} before`, `${field} after`]),
  ]);
}
