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
    'alter table waits add column is_approval integer not null default 0',
    `update waits set is_approval = 1 where approval_id is not null or exists (
      select 1 from run_steps step
      where step.run_id = waits.run_id and step.step_index = waits.step_index and data like '%"kind":"approval"%'
    )`,
    "create index waits_for_people on waits (id) where kind = 'person'",
    `create index waits_by_urgency
     on waits ((case when is_overdue = 1 then 0 else coalesce(due_at, 9007199254740991) end), id) where kind = 'person'`,
    `create table action_calls (
      user_id bigint not null,
      idempotency_key text not null,
      digest text not null,
      created_at bigint not null,
      answer text,
      primary key (user_id, idempotency_key)
    )`,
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
