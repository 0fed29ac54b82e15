// Finished runs a second and their latency, beside the floor. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { createCompany, ROWS, WORKFLOW } from './company.mjs';
import { callTool } from './rig/calls.mjs';
import { latencies, median, percentile, throughput } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from './rig/project.mjs';

const CLIENTS = 20;
const LATENCY_RUNS = 200;

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    runs: { type: 'string', default: '2000' },
    rounds: { type: 'string', default: '5' },
    profile: { type: 'string' },
    'separate-runtime': { type: 'boolean', default: false },
  },
});
const runs = Number(options.runs);

async function round(work) {
  const perSecond = await throughput(runs, CLIENTS, work);
  const times = await latencies(Math.min(runs, LATENCY_RUNS), work);

  return { perSecond, p50: median(times), p95: percentile(times, 0.95) };
}

function summarize(rounds) {
  const medianOf = (key) => median(rounds.map((each) => each[key]));

  return { perSecond: medianOf('perSecond'), p50: medianOf('p50'), p95: medianOf('p95') };
}

async function measure(postgres) {
  const dir = scratchFolder();
  const { settings, query, floor } = await createCompany(dir, postgres);
  const { assistants, store } = await writeProject(dir, { settings, workflow: WORKFLOW, clients: CLIENTS });
  await store.close();

  const nodeOptions = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : [];
  const runtime = postgres && options['separate-runtime'] ? await launch(dir, ['runtime']) : undefined;
  const server = await launch(dir, runtime ? ['serve', '--no-runtime'] : ['serve'], { nodeOptions });
  const idleMegabytes = server.megabytes();
  let performed = 0;
  const nextId = () => (performed++ % ROWS) + 1;

  const contenders = {
    floor: () => floor(nextId()),
    async countersign(_, client) {
      const input = { workflowId: WORKFLOW_ID, recordId: String(nextId()), waitSeconds: 30 };
      const { runState } = await callTool(server.port, assistants[client], 'triggerWorkflow', input);
      if (runState !== 'finished') throw new Error(`A run ended its wait as ${runState}`);
    },
  };
  const results = { floor: [], countersign: [] };

  // The first round warms both up, and is not counted.
  for (let index = 0; index <= Number(options.rounds); index++) {
    for (const [name, work] of Object.entries(contenders)) results[name].push(await round(work));
  }

  const { writes } = await query(
    'select (select sum(checks) from orders) + (select sum(visits) from customers) as writes',
  );
  if (Number(writes) !== 2 * performed) throw new Error(`${performed} runs made ${writes} writes`);

  const peakMegabytes = server.megabytes('VmHWM');
  await Promise.all([server.stop(), runtime?.stop()]);

  return {
    floor: summarize(results.floor.slice(1)),
    own: summarize(results.countersign.slice(1)),
    idleMegabytes,
    peakMegabytes,
  };
}

for (const name of options.store) {
  const postgres = name === 'postgres' ? await startPostgres({ durable: true }) : undefined;
  const { floor, own, idleMegabytes, peakMegabytes } = await measure(postgres).finally(() =>
    postgres?.stop(),
  );
  const row = (key, digits) => ({
    Countersign: Number(own[key].toFixed(digits)),
    floor: Number(floor[key].toFixed(digits)),
    ratio: Number((own[key] / floor[key]).toFixed(2)),
  });

  console.log(
    `\n${name}: medians of ${options.rounds} rounds of ${runs} runs; ${idleMegabytes} MB idle, ${peakMegabytes} MB at the peak`,
  );
  console.table({ 'runs/s': row('perSecond', 0), 'p50 ms': row('p50', 2), 'p95 ms': row('p95', 2) });
}
