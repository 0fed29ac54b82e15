import type { Migration } from './migration.ts';

export const firings: Migration = {
  name: 'firings',
  statements: ({ serialKey }) => [
    `create table trigger_states (
      workflow_id text not null,
      type text not null,
      epoch bigint not null default 0,
      basis text,
      members_digest text,
      next_at bigint,
      resume_at bigint,
      fired_at bigint,
      is_failing integer not null default 0,
      error text,
      error_at bigint,
      primary key (workflow_id, type)
    )`,
    `create table trigger_members (
      workflow_id text not null,
      type text not null,
      record_id text not null,
      primary key (workflow_id, type, record_id)
    )`,
    `create table firings (
      id ${serialKey},
      workflow_id text not null,
      type text not null,
      record_id text not null,
      due_at bigint not null,
      not_before bigint not null default 0
    )`,
    'create index firings_in_order on firings (workflow_id, type, id)',
    "create unique index firings_one_a_record on firings (workflow_id, type, record_id) where record_id <> ''",
  ],
};
