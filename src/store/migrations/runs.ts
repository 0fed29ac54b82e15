import type { Migration } from './migration.ts';

export const runs: Migration = {
  name: 'runs',
  statements: ({ serialKey }) => [
    `create table runs (
      id ${serialKey},
      uid text not null,
      workflow_id text not null,
      version integer not null,
      collection text not null,
      record_id text not null,
      user_id bigint not null,
      team text not null,
      trigger_type text not null,
      client text,
      idempotency_key text,
      request_digest text,
      acting_user_id bigint not null,
      token_id bigint,
      state text not null,
      status text not null,
      history text not null,
      inbox text,
      assignee_id bigint,
      epoch bigint not null default 0,
      abort_requested integer not null default 0,
      locked_by text,
      locked_at bigint,
      parked_at bigint,
      due_at bigint,
      ended_at bigint,
      created_at bigint not null,
      updated_at bigint not null
    )`,
    'create unique index runs_one_active on runs (workflow_id, collection, record_id) where ended_at is null',
    `create unique index runs_by_idempotency_key on runs (user_id, trigger_type, workflow_id, idempotency_key)
      where idempotency_key is not null`,
    'create index runs_active_by_user on runs (user_id) where ended_at is null',
    "create index runs_running on runs (id) where status = 'running'",
    'create index runs_parked on runs (inbox, id) where parked_at is not null',
    'create index runs_due on runs (due_at) where due_at is not null',
    'create index runs_by_workflow on runs (workflow_id, id)',
    'create index runs_by_record on runs (record_id, id)',
    `create table run_data (
      run_id bigint primary key,
      data text not null
    )`,
    `create table runtimes (
      id text primary key,
      capabilities text not null,
      started_at bigint not null,
      seen_at bigint not null,
      stopped_at bigint
    )`,
    `create table outbox (
      id ${serialKey},
      inbox text not null,
      message text not null,
      attempts integer not null default 0,
      next_attempt_at bigint not null
    )`,
    'create index outbox_by_next_attempt on outbox (next_attempt_at)',
  ],
};
