import type { Migration } from './migration.ts';

export const undo: Migration = {
  name: 'undo',
  statements: ({ bytes }) => [
    `create table deleted_values (name text primary key, sealed ${bytes} not null, kept_at bigint not null)`,
    'create index deleted_values_by_age on deleted_values (kept_at)',
    'create table undos (entry_id bigint primary key, run_id bigint not null, request_id bigint not null)',
    'create index undos_by_request on undos (request_id)',
  ],
};
