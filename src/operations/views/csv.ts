import { stringify } from 'csv-stringify/browser/esm/sync';

/** A cell that a spreadsheet would take for a formula gets a leading apostrophe. The BOM makes Excel read UTF-8. */
export function csvOf(rows: object[], columns: string[], { isContinuation = false } = {}): string {
  return stringify(rows, {
    columns,
    header: !isContinuation,
    bom: !isContinuation,
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: 'windows',
  });
}
