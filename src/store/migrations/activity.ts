import type { Migration } from './migration.ts';

export const activity: Migration = {
  name: 'activity',
  statements: ({ serialKey }) => [
    `create table activity (
      id ${serialKey},
      created_at bigint not null,
      label text not null,
      action text not null,
      type text not null,
      status text not null,
      channel text not null,
      user_id bigint,
      client text,
      collection_name text,
      record_ids text not null,
      run_id bigint,
      outcome_of bigint,
      detail text,
      changes_digest text
    )`,
    'create index activity_outcomes on activity (outcome_of) where outcome_of is not null',
    'create index activity_by_run on activity (run_id, id) where run_id is not null',
    'create index activity_by_user on activity (user_id, id) where outcome_of is null',
    `create table activity_values (
      activity_id bigint primary key,
      salt text not null,
      changes text not null
    )`,
  ],
};
