import type { Migration } from './migration.ts';

export const threads: Migration = {
  name: 'threads',
  statements: ({ serialKey }) => [
    // A process of an earlier release that is still running can then neither read nor save a run.
    'alter table runs rename column history to unconverted_history',
    // `data` comes last: SQLite reads past a large value to reach the columns behind it.
    `create table run_steps (
      run_id bigint not null,
      step_index integer not null,
      entry text not null,
      data text,
      primary key (run_id, step_index)
    )`,
    `create table waits (
      id ${serialKey},
      run_id bigint,
      step_index integer,
      approval_id bigint,
      kind text not null,
      reason text,
      inbox text,
      assignee_id bigint,
      since bigint not null,
      due_at bigint,
      wake_at bigint,
      event text
    )`,
    'create unique index waits_by_run on waits (run_id, step_index)',
    'create unique index waits_by_approval on waits (approval_id) where approval_id is not null',
    "create index waits_by_inbox on waits (inbox, run_id) where kind = 'person'",
    'create index waits_by_deadline on waits (due_at) where due_at is not null',
    'create index waits_by_waking on waits (wake_at) where wake_at is not null',
    'create index waits_by_reason on waits (reason) where reason is not null',
    'create index waits_by_event on waits (event) where event is not null',
    `insert into waits (approval_id, kind, since)
      select id, 'person', created_at from approvals where status = 'pending' order by id`,
    'drop index runs_parked',
    'drop index runs_due',
    'drop index runs_one_active',
    `create unique index runs_one_active on runs (workflow_id, collection, record_id)
      where ended_at is null and collection <> ''`,
  ],
};
