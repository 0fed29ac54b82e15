// What runs that wait on timers cost an idle server, and how late a timer fires. docs/performance.md has the method.
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { createCompany } from './company.mjs';
import { callTool } from './rig/calls.mjs';
import { median, throughput } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from './rig/project.mjs';

const IDLE_SECONDS = 15;
const TIMERS = 200;
const MS_BETWEEN_TIMERS = 25;
/** Time enough to start those runs and to restart the servers. */
const LEAD_MS = 15_000;
/** Linux counts a process's time in hundredths of a second. */
const MS_PER_TICK = 10;

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    waiting: { type: 'string', default: '100000' },
  },
});

const WORKFLOW = {
  inputs: { until: { type: 'date' }, order: { type: 'number' } },
  steps: [
    { id: 'pause', type: 'wait', until: '${{ inputs.until }}' },
    {
      id: 'count',
      type: 'change',
      mode: 'auto',
      writes: [{ update: 'orders', id: '${{ inputs.order }}', increment: { checks: 1 } }],
    },
    { id: 'end', type: 'end' },
  ],
};

function ticksOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');

  return Number(fields[11]) + Number(fields[12]);
}

/** Of one server and, for a PostgreSQL store, its connections' processes. */
async function idleMsPerSecond({ dir, store }) {
  const server = await launch(dir, ['serve']);
  await sleep(5000);
  const backends =
    store.dialect === 'postgres'
      ? await store.all('select pid from pg_stat_activity where datname = current_database()')
      : [];
  const pids = [server.pid, ...backends.map(({ pid }) => pid)];
  const ticksOfEach = () => pids.map((pid) => (existsSync(`/proc/${pid}`) ? ticksOf(pid) : 0));

  const before = ticksOfEach();
  await sleep(IDLE_SECONDS * 1000);
  const used = ticksOfEach().reduce((sum, ticks, index) => sum + Math.max(0, ticks - before[index]), 0);
  await server.stop();

  return ((used * MS_PER_TICK) / IDLE_SECONDS).toFixed(1);
}

async function copyFirstRun(store, count) {
  const statements = [
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count})
     insert into runs (uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, acting_user_id,
       state, status, created_at, updated_at)
     select uid || n, workflow_id, version, '', '', 1, team, trigger_type, 1, state, status, created_at, updated_at
     from runs, numbers where id = 1`,
    'insert into run_data select id, (select data from run_data where run_id = 1) from runs where id > 1',
    'insert into run_steps select id, step_index, entry, data from runs, run_steps where id > 1 and run_id = 1',
    `insert into waits (run_id, step_index, kind, since, wake_at)
     select runs.id, step_index, kind, since, wake_at + runs.id from runs, waits where runs.id > 1 and run_id = 1`,
    ...(store.dialect === 'postgres' ? ['analyze'] : []),
  ];

  for (const statement of statements) await store.transaction((transaction) => transaction.all(statement));
}

async function measure(postgres) {
  const dir = scratchFolder();
  const { settings, query } = await createCompany(dir, postgres);
  const project = await writeProject(dir, { settings, workflow: WORKFLOW, clients: 1 });
  const { store } = project;
  const replicas = () => Promise.all(Array.from({ length: postgres ? 2 : 1 }, () => launch(dir, ['serve'])));
  const start = ({ port }, until, order) =>
    callTool(port, project.assistants[0], 'triggerWorkflow', {
      workflowId: WORKFLOW_ID,
      inputs: { until: new Date(until).toISOString(), order },
      waitSeconds: 30,
    });

  const first = await launch(dir, ['serve']);
  await start(first, Date.UTC(2999), 1);
  await first.stop();
  const idleWithOne = await idleMsPerSecond(project);
  await copyFirstRun(store, Number(options.waiting));
  const idleWithAll = await idleMsPerSecond(project);

  const killed = await replicas();
  const firstDue = Date.now() + LEAD_MS;
  const dueAt = new Map();
  await throughput(TIMERS, 4, async (index) => {
    const until = firstDue + index * MS_BETWEEN_TIMERS;
    dueAt.set(Number((await start(killed[index % killed.length], until, index + 1)).runId), until);
  });
  await Promise.all(killed.map((server) => server.stop('SIGKILL')));

  const servers = await replicas();
  await sleep(firstDue + TIMERS * MS_BETWEEN_TIMERS + 3000 - Date.now());
  await Promise.all(servers.map((server) => server.stop()));

  const ended = await store.all('select id, ended_at from runs where ended_at is not null');
  const late = ended.map(({ id, endedAt }) => endedAt - dueAt.get(id));
  const { once, all } = await query(
    'select count(case when checks = 1 then 1 end) as once, sum(checks) as "all" from orders',
  );
  await store.close();
  if ([ended.length, once, all].some((count) => Number(count) !== TIMERS) || Math.min(...late) < 0)
    throw new Error('A timer fired early, twice or never');

  return { idleWithOne, idleWithAll, medianMsLate: median(late), mostMsLate: Math.max(...late) };
}

for (const name of options.store) {
  const postgres = name === 'postgres' ? await startPostgres({ durable: true }) : undefined;

  console.log(name, await measure(postgres).finally(() => postgres?.stop()));
}
