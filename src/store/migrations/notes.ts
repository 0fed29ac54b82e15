import type { Migration } from './migration.ts';

export const notes: Migration = {
  name: 'notes',
  statements: ({ serialKey }) => [
    `create table notes (
      id ${serialKey},
      run_id bigint,
      collection text not null,
      record_id text not null,
      user_id bigint not null,
      client text,
      body text not null,
      created_at bigint not null
    )`,
    'create index notes_by_run on notes (run_id, id) where run_id is not null',
    'create index notes_by_record on notes (record_id, id)',
  ],
};
