import { sealNewEntries } from '../dist/audit/seal.js';
import { loadSecret } from '../dist/config/secret.js';

const PARKED = JSON.stringify({
  stepName: 'order',
  stepIndex: 0,
  occurrence: 0,
  phase: 'asking',
  done: false,
  context: {},
  enteredAt: 0,
});

const numbers = (count) =>
  `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count})`;

function copiesOfFirstRun(count, { recordId, state, status, inbox, endedAt }) {
  return `${numbers(count)}
    insert into runs (uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, acting_user_id,
      state, status, inbox, ended_at, created_at, updated_at)
    select uid || n, workflow_id, version, collection, ${recordId}, 1, team, trigger_type, 1,
      '${state}', '${status}', ${inbox}, ${endedAt}, created_at, updated_at
    from runs, numbers where id = 1`;
}

/** Multiplies the store's first run with its step results, and gives every copy a question and a sealed activity entry. */
export async function fillStore({ dir, store }, { ended, parked }) {
  const never = 'cast(null as bigint)';
  const statements = [
    copiesOfFirstRun(ended, {
      recordId: 'cast(n as text)',
      state: 'finished',
      status: 'finished',
      inbox: 'inbox',
      endedAt: 'ended_at',
    }),
    copiesOfFirstRun(parked, {
      recordId: 'cast(n + 10000 as text)',
      state: 'parked',
      status: 'waiting',
      inbox: "'reviews'",
      endedAt: never,
    }),
    'insert into run_data select id, (select data from run_data where run_id = 1) from runs where id > 1',
    `insert into run_steps select id, step_index, entry, data from runs, run_steps where id > 1 and state = 'finished' and run_id = 1`,
    `insert into run_steps select id, 0, '${PARKED}', null from runs where state = 'parked'`,
    `insert into waits (run_id, step_index, kind, inbox, since) select id, 0, 'person', inbox, created_at from runs where state = 'parked'`,
    `insert into askings select id, 0, created_at, workflow_id, 'order', created_at,
       case when state = 'parked' then 'waiting' when id % 10 = 0 then 'declined' else 'approved' end, 0,
       case when state = 'finished' then id * 7919 % 86400 end from runs where id > 1`,
    `insert into activity (created_at, label, action, type, status, channel, user_id, collection_name, record_ids, run_id)
       select created_at, 'triggered the workflow "Load" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', user_id,
         collection, '["' || record_id || '"]', id from runs where id > 1`,
    ...(store.dialect === 'postgres' ? ['analyze'] : []),
  ];

  for (const statement of statements) await store.transaction((transaction) => transaction.all(statement));
  await sealNewEntries({ store, secret: loadSecret(dir) });
}
