import type { Migration } from './migration.ts';

export const callbacks: Migration = {
  name: 'callbacks',
  statements: () => [
    `create table callbacks (
      digest text primary key,
      received_at bigint not null,
      workflow text,
      owed text,
      attempts integer not null default 0,
      next_attempt_at bigint
    )`,
    'create index callbacks_by_due on callbacks (next_attempt_at) where next_attempt_at is not null',
  ],
};
