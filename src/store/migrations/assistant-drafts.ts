import type { Migration } from './migration.ts';

export const assistantDrafts: Migration = {
  name: 'assistant-drafts',
  statements: () => [
    'alter table workflows add column drafted_by text',
    'alter table workflows add column drafted_revision bigint',
    'alter table test_cases add column is_drafted integer not null default 0',
  ],
};
