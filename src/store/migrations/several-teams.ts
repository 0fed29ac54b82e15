import type { Migration } from './migration.ts';

export const severalTeams: Migration = {
  name: 'several-teams',
  statements: () => [
    "alter table users add column other_teams text not null default '[]'",
    "alter table events add column other_teams text not null default '[]'",
  ],
};
