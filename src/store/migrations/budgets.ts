import type { Migration } from './migration.ts';

export const budgets: Migration = {
  name: 'budgets',
  statements: ({ serialKey }) => [
    'create table budgets (rule text not null, subject text not null, total text not null, primary key (rule, subject))',
    `create table spendings (
      id ${serialKey},
      rule text not null,
      subject text not null,
      amount text not null,
      spent_at bigint not null,
      open_entry_id bigint
    )`,
    'create index spendings_by_time on spendings (rule, spent_at)',
    'create index open_spendings on spendings (rule) where open_entry_id is not null',
  ],
};
