import type { Migration } from './migration.ts';

export const testCases: Migration = {
  name: 'test-cases',
  statements: ({ serialKey }) => [
    `create table test_cases (id ${serialKey}, workflow_id text not null, name text not null, body text not null)`,
    'create unique index test_cases_by_name on test_cases (workflow_id, name)',
  ],
};
