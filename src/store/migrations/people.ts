import type { Migration } from './migration.ts';

export const people: Migration = {
  name: 'people',
  statements: ({ serialKey }) => [
    `create table users (
      id ${serialKey},
      email text not null unique,
      level text not null,
      role text not null,
      team text not null,
      tags text not null,
      password_hash text,
      disabled_at bigint,
      created_at bigint not null
    )`,
    `create table tokens (
      id ${serialKey},
      user_id bigint not null references users (id),
      kind text not null,
      name text,
      hash text not null unique,
      scopes text not null,
      created_at bigint not null,
      expires_at bigint,
      revoked_at bigint
    )`,
    'create index tokens_by_user on tokens (user_id)',
    `create table rate_windows (
      name text primary key,
      hits bigint not null,
      ends_at bigint not null
    )`,
  ],
};
