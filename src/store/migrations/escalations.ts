import type { Migration } from './migration.ts';

export const escalations: Migration = {
  name: 'escalations',
  statements: () => [
    'alter table waits add column also_inbox text',
    'create index waits_by_further_inbox on waits (also_inbox, run_id) where also_inbox is not null',
  ],
};
