// A `for-each` of 1,000 records beside one of 100, after a question that lists them. docs/performance.md has the method.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { callTool, send } from './rig/calls.mjs';
import { ENGINES } from './rig/engines.mjs';
import { median } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from './rig/project.mjs';

const SIZES = [100, 1000];
const ROUNDS = 5;

const { values: options } = parseArgs({
  options: {
    database: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    profile: { type: 'string' },
  },
});

const SCHEMA = [
  'create table products (id integer primary key, name varchar(40) not null, stock integer not null)',
  `insert into products values ${Array.from({ length: 1000 }, (_, index) => `(${index + 1}, 'Sample ${index + 1}', 0)`)}`,
];

const WORKFLOW = {
  inputs: { size: { type: 'number', required: true } },
  steps: [
    {
      id: 'all',
      type: 'query',
      collection: 'products',
      filter: { field: 'id', operator: 'LessThan', value: '${{ inputs.size + 1 }}' },
    },
    {
      id: 'each',
      type: 'for-each',
      in: 'all',
      workflow: 'Restock',
      mode: 'confirm',
      prompt: 'Restock ${{ steps.all.records.map(each, each.name + ": " + string(each.stock)).join(", ") }}?',
    },
    { id: 'end', type: 'end' },
  ],
};

const RESTOCK = {
  name: 'Restock',
  collection: 'products',
  steps: [
    { id: 'add', type: 'update-data', mode: 'auto', set: { stock: '${{ record.stock + 1 }}' } },
    { id: 'end', type: 'end' },
  ],
};

async function bytesOf(store, runId) {
  const [{ bytes }] = await store.all(
    `select (select sum(length(entry) + coalesce(length(data), 0)) from run_steps where run_id = ?)
       + (select sum(length(label) + coalesce(length(detail), 0) + coalesce(length(changes), 0))
          from activity left join activity_values on activity_id = id where run_id = ?) as bytes`,
    runId,
    runId,
  );

  return Number(bytes);
}

async function measure({ settings, query }, dir) {
  for (const statement of SCHEMA) await query(statement);
  const { store, admin, assistants } = await writeProject(dir, { settings, workflow: WORKFLOW, clients: 1 });
  writeFileSync(join(dir, 'workflows/restock.yaml'), JSON.stringify(RESTOCK));

  const nodeOptions = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : [];
  const server = await launch(dir, ['serve'], { nodeOptions });
  const call = (name, input) => callTool(server.port, assistants[0], name, { ...input, waitSeconds: 30 });
  const costs = SIZES.map(() => ({ ms: [], bytes: [] }));

  async function run(size) {
    const { runId } = await call('triggerWorkflow', { workflowId: WORKFLOW_ID, inputs: { size } });
    const headers = { 'content-type': 'application/json' };
    await send(server.port, admin, 'POST', `/api/runs/${runId}/answer`, {
      body: { stepIndex: 1, confirm: true },
      headers,
    });

    const { runState } = await call('getWorkflowRun', { runId });
    if (runState !== 'finished') throw new Error(`The run is ${runState}`);

    return Number(runId);
  }

  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, size] of SIZES.entries()) {
      const startedAt = performance.now();
      const runId = await run(size);
      costs[at].ms.push(performance.now() - startedAt);
      costs[at].bytes.push(await bytesOf(store, runId));
    }
  }
  await server.stop();
  await store.close();

  return ['ms', 'bytes']
    .map((unit) => {
      const [small, large] = costs.map((cost) => median(cost[unit].slice(1)));

      return `${small.toFixed(0)} and ${large.toFixed(0)} ${unit}, ratio ${(large / small).toFixed(1)}`;
    })
    .join('; ');
}

for (const name of options.database) {
  const dir = scratchFolder();
  const engine = await ENGINES[name](dir);

  console.log(name, await measure(engine, dir).finally(engine.stop));
}
