import type { Migration } from './migration.ts';

export const assistance: Migration = {
  name: 'assistance',
  statements: () => [
    'alter table approvals add column proposed_writes text',
    'alter table approvals add column proposed_changes text',
    'alter table waits add column is_overdue integer not null default 0',
    `update waits set is_overdue = 1 where exists (
      select 1 from run_steps step
      where step.run_id = waits.run_id and step.step_index = waits.step_index and entry like '%"overdue":true%'
    )`,
    "create index waits_for_people on waits (id) where kind = 'person'",
    `create table batches (
      user_id bigint not null,
      workflow_id text not null,
      idempotency_key text not null,
      digest text not null,
      created_at bigint not null,
      result text not null,
      primary key (user_id, workflow_id, idempotency_key)
    )`,
  ],
};
