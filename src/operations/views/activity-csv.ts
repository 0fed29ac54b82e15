import { stringify } from 'csv-stringify/browser/esm/sync';

const COLUMNS = [
  'id',
  'createdAt',
  'userId',
  'userEmail',
  'client',
  'channel',
  'type',
  'action',
  'status',
  'label',
  'collectionName',
  'recordIds',
  'runId',
  'outcomeOf',
  'detail',
  'changes',
];

/** A cell that a spreadsheet would take for a formula gets a leading apostrophe. The BOM makes Excel read UTF-8. */
export function activityCsv(entries: object[], { isContinuation = false } = {}): string {
  return stringify(entries, {
    columns: COLUMNS,
    header: !isContinuation,
    bom: !isContinuation,
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: 'windows',
  });
}
