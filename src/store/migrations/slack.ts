import type { Migration } from './migration.ts';

export const slack: Migration = {
  name: 'slack',
  statements: ({ serialKey }) => [
    ...['run_id', 'step_index', 'since'].map(
      (column) => `alter table notice_emails add column ${column} bigint`,
    ),
    "alter table outbox add column way text not null default 'url'",
    'alter table outbox add column task text',
    `create table slack_buttons (
      id ${serialKey},
      channel text not null,
      ts text not null,
      message text not null,
      run_id bigint not null,
      step_index bigint not null,
      since bigint not null
    )`,
    `create table slack_links (
      user_id bigint primary key references users (id),
      account text unique,
      account_name text,
      code_hash text,
      code_expires_at bigint
    )`,
  ],
};
