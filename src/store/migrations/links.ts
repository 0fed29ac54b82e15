import type { Migration } from './migration.ts';

export const links: Migration = {
  name: 'links',
  statements: () => [
    `create table links (
      hash text primary key,
      purpose text not null,
      user_id bigint references users (id),
      expires_at bigint not null
    )`,
  ],
};
