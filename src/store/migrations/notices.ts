import type { Migration } from './migration.ts';

export const notices: Migration = {
  name: 'notices',
  statements: ({ serialKey }) => [
    "alter table users add column notice_choice text not null default 'each'",
    `create table unaddressed_notices (
      id ${serialKey},
      next_attempt_at bigint not null,
      notice text not null
    )`,
    `create table notice_emails (
      id ${serialKey},
      uid text not null,
      user_id bigint not null references users (id),
      is_for_digest integer not null,
      attempts integer not null default 0,
      next_attempt_at bigint not null,
      subject text not null,
      link text not null
    )`,
    'create index notice_emails_by_next_attempt on notice_emails (next_attempt_at, id)',
    'create index notice_emails_by_user on notice_emails (user_id)',
    'create table notice_turns (address text primary key, next_at bigint not null)',
  ],
};
