import type { Migration } from './migration.ts';

/** Lists the pending entries that nobody will settle. A step's own is left to its run, if that is still going. */
export const openEffects: Migration = {
  name: 'open-effects',
  statements: () => [
    'create table open_effects (entry_id bigint primary key, receipt text, abandoned_at bigint not null)',
    `insert into open_effects (entry_id, abandoned_at)
     select id, 0 from activity entry
     where id > coalesce((select value from marks where name = 'settled-until'), 0) and status = 'pending'
       and not exists (select 1 from activity outcome where outcome.outcome_of = entry.id)
       and not (label like '% in the step "%'
         and exists (select 1 from runs where runs.id = entry.run_id and runs.status = 'running'))`,
    "delete from marks where name = 'settled-until'",
  ],
};
