import { csvOf } from './csv.ts';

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

export function activityCsv(entries: object[], options?: { isContinuation?: boolean }): string {
  return csvOf(entries, COLUMNS, options);
}
