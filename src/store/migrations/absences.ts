import type { Migration } from './migration.ts';

export const absences: Migration = {
  name: 'absences',
  statements: () => [
    'create table absences (user_id bigint primary key, until bigint not null, delegate_id bigint not null)',
  ],
};
