import type { Migration } from './migration.ts';

export const releases: Migration = {
  name: 'releases',
  statements: () => [
    "alter table workflows add column draft_people text not null default '[]'",
    'alter table workflows add column publish_asked_by bigint',
    'create table file_sets (digest text primary key, turn bigint not null)',
    'create table file_holders (id text primary key, digest text not null, seen_at bigint not null)',
  ],
};
