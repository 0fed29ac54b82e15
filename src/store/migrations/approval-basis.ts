import type { Migration } from './migration.ts';

export const approvalBasis: Migration = {
  name: 'approval-basis',
  statements: () => ['alter table approvals add column basis text'],
};
