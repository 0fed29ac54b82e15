import type { Migration } from './migration.ts';

export const leavers: Migration = {
  name: 'leavers',
  statements: ({ bytes }) => [
    'alter table users add column lapse text',
    'alter table users add column is_shut_out integer not null default 0',
    `update users set lapse = 'no-group'
     where disabled_at is not null and id in (select user_id from identities where has_lapsed = 1)`,
    'alter table identities drop column has_lapsed',
    `alter table identities add column sealed_grant ${bytes}`,
    `alter table identities add column claimed_groups text not null default '[]'`,
    'alter table identities add column vouched_at bigint not null default 0',
    'alter table identities add column asked_at bigint not null default 0',
    'alter table identities add column asking_since bigint',
    // Their seven days begin with the upgrade, so that it stops no token.
    `update identities set vouched_at = ${Date.now()}`,

    'alter table tokens add column made_by bigint',
    `update tokens set made_by = made.user_id
     from (select user_id, label from activity where action = 'createToken' and user_id is not null) as made
     where made.label = 'created the ' || tokens.kind || ' token ' || tokens.id || ' for user ' || tokens.user_id
       and made.user_id <> tokens.user_id`,
    'alter table links add column shown_to bigint',
    `create table password_holders (
      user_id bigint not null references users (id),
      admin_id bigint not null references users (id),
      primary key (user_id, admin_id)
    )`,

    'alter table second_factors add column set_at bigint not null default 0',
    'alter table second_factors add column recovered_session_id bigint',

    `create table directory_users (
      id text primary key,
      name text not null unique,
      external_id text,
      email text not null unique,
      is_active integer not null,
      user_id bigint unique references users (id),
      attributes text not null,
      created_at bigint not null,
      updated_at bigint not null
    )`,
    'create index directory_users_by_external_id on directory_users (external_id)',
    `create table directory_groups (
      id text primary key,
      name text not null unique,
      external_id text,
      created_at bigint not null,
      updated_at bigint not null
    )`,
    `create table directory_members (
      group_id text not null references directory_groups (id),
      member_id text not null references directory_users (id),
      primary key (group_id, member_id)
    )`,
    'create index directory_members_by_member on directory_members (member_id)',
  ],
};
