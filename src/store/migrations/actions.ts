import type { Migration } from './migration.ts';

export const actions: Migration = {
  name: 'actions',
  statements: ({ serialKey, bytes }) => [
    `create table approvals (
      id ${serialKey},
      status text not null,
      idempotency_key text not null,
      user_id bigint not null references users (id),
      token_id bigint,
      channel text not null,
      client text,
      collection_name text not null,
      action_name text not null,
      record_ids text not null,
      form_values text not null,
      files text not null,
      reasoning text,
      created_at bigint not null,
      decided_by bigint references users (id),
      decided_at bigint,
      comment text,
      activity_id bigint,
      due_at bigint,
      message text
    )`,
    'create index approvals_by_status on approvals (status, id)',
    // The content comes last: SQLite reads past a large value to reach the columns behind it.
    `create table uploads (
      id text primary key,
      state text not null,
      user_id bigint not null references users (id),
      token_id bigint,
      channel text not null,
      client text,
      name text not null,
      mime_type text not null,
      sha256 text,
      size bigint not null,
      created_at bigint not null,
      content ${bytes}
    )`,
    `create table upload_holds (
      upload_id text not null references uploads (id) on delete cascade,
      holder text not null,
      holder_id bigint not null,
      primary key (upload_id, holder, holder_id)
    )`,
  ],
};
