// A write under a budget with 100 and with 1,000,000 effects in its window. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { callTool } from './rig/calls.mjs';
import { ENGINES } from './rig/engines.mjs';
import { latencies, median } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from './rig/project.mjs';

const SIZES = { small: 100, large: 1_000_000 };
const ROUNDS = 10;
const CALLS = 30;

const { values: options } = parseArgs({
  options: { database: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] } },
});

const WORKFLOW = {
  collection: 'products',
  steps: [
    { id: 'count', type: 'update-data', mode: 'auto', set: { stock: '${{ record.stock + 1 }}' } },
    { id: 'end', type: 'end' },
  ],
};

/** Product 1 is under the small budget, and product 2 under the large one. */
const rules = Object.fromEntries(
  Object.keys(SIZES).map((name, at) => [
    name,
    {
      on: { update: 'products' },
      when: `before.id == ${at + 1}`,
      budget: { max: 10_000_000, per: '1w' },
      refuse: 'No.',
    },
  ]),
);

async function fill(store, name, count) {
  await store.transaction(async (transaction) => {
    await transaction.all(
      "insert into budgets (rule, subject, total) values (?, '', ?)",
      name,
      String(count),
    );
    await transaction.all(
      `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count})
       insert into spendings (rule, subject, amount, spent_at) select ?, '', '1', ${Date.now()} - n from numbers`,
      name,
    );
  });
}

async function measure({ settings, query }, dir) {
  await query('create table products (id integer primary key, stock integer not null)');
  await query('insert into products values (1, 0), (2, 0)');
  const { store, assistants } = await writeProject(dir, {
    settings: { ...settings, rules },
    workflow: WORKFLOW,
    clients: 1,
  });
  for (const [name, count] of Object.entries(SIZES)) await fill(store, name, count);
  await store.close();

  const server = await launch(dir, ['serve']);
  const times = [[], []];

  async function run(recordId) {
    const input = { workflowId: WORKFLOW_ID, recordId, waitSeconds: 30 };
    const { runState } = await callTool(server.port, assistants[0], 'triggerWorkflow', input);
    if (runState !== 'finished') throw new Error(`The run is ${runState}`);
  }

  for (let round = 0; round <= ROUNDS; round++)
    for (const [at, all] of times.entries()) all.push(...(await latencies(CALLS, () => run(at + 1))));
  await server.stop();

  const [small, large] = times.map((all) => median(all.slice(CALLS)));

  return `${small.toFixed(2)} and ${large.toFixed(2)} ms, ratio ${(large / small).toFixed(2)}`;
}

for (const name of options.database) {
  const dir = scratchFolder();
  const engine = await ENGINES[name](dir);

  console.log(name, await measure(engine, dir).finally(engine.stop));
}
