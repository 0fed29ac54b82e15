import type { Migration } from './migration.ts';

export const signIn: Migration = {
  name: 'sign-in',
  statements: ({ bytes }) => [
    `create table identities (
      issuer text not null,
      subject text not null,
      user_id bigint not null references users (id),
      has_lapsed integer not null default 0,
      primary key (issuer, subject),
      unique (user_id, issuer)
    )`,
    `create table second_factors (
      user_id bigint primary key references users (id),
      sealed ${bytes} not null,
      last_period bigint not null
    )`,
    `create table recovery_codes (
      user_id bigint not null references users (id),
      hash text not null,
      primary key (user_id, hash)
    )`,
  ],
};
