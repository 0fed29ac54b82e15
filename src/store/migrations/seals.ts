import type { Migration } from './migration.ts';

export const seals: Migration = {
  name: 'seals',
  statements: () => [
    `create table activity_seals (
      position bigint primary key,
      last_id bigint not null,
      digests text not null,
      mac text not null
    )`,
  ],
};
