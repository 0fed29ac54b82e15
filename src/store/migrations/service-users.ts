import type { Migration } from './migration.ts';

export const serviceUsers: Migration = {
  name: 'service-users',
  statements: () => ['alter table users add column is_service integer not null default 0'],
};
