import type { Migration } from './migration.ts';

/**
 * Release 0.1.0 did not note whether a write in flight had a receipt. A step's had one if the settings asked for
 * that. A proposal's is not known to have had one.
 */
export const notedReceipts: Migration = {
  name: 'noted-receipts',
  statements: (_, { asksForReceipts }) =>
    asksForReceipts
      ? [
          `update run_steps
           set data = replace(data, '"intent":{"type":"change",', '"intent":{"type":"change","hasReceipt":true,')
           where run_id in (select id from runs where status = 'running')
             and not exists (select 1 from approvals where approvals.run_id = run_steps.run_id)
             and entry like '%"phase":"performing"%' and data not like '%"hasReceipt":%'`,
        ]
      : [],
};
