// Finished runs a second and their latency, beside the floor. docs/performance.md has the method.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { APPROVED_WORKFLOW, BUDGET, createCompany, ROWS, WORKFLOW } from './company.mjs';
import { installDbos } from './peers/dbos.mjs';
import { callTool, send } from './rig/calls.mjs';
import { postgresCounter, sqliteCounter } from './rig/counters.mjs';
import { latencies, median, percentile, throughput } from './rig/measure.mjs';
import { launch, MAIN } from './rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from './rig/project.mjs';

const CLIENTS = 20;
const LATENCY_RUNS = 200;

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    runs: { type: 'string', default: '2000' },
    rounds: { type: 'string', default: '5' },
    main: { type: 'string', multiple: true, default: [] },
    peer: { type: 'string' },
    rules: { type: 'boolean', default: false },
    approval: { type: 'boolean', default: false },
    profile: { type: 'string' },
    'separate-runtime': { type: 'boolean', default: false },
  },
});
if (options.peer !== undefined && options.peer !== 'dbos') throw new Error('The only peer is dbos');
if (options.peer && options.approval) throw new Error('The peer has only the first workflow');

const runs = Number(options.runs);
const TARGETS = [
  { delete: 'orders' },
  { create: '*' },
  { update: 'customers', fields: ['id'] },
  { email: true },
];
const IDLE_RULES = Object.fromEntries(
  Array.from({ length: 50 }, (_, at) => [`rule${at}`, { on: TARGETS[at % TARGETS.length], refuse: 'No.' }]),
);
const builds = [
  { name: 'Countersign', main: MAIN, rules: options.approval ? BUDGET : undefined },
  ...(options.peer ? [{ name: 'DBOS', install: installDbos, needsPostgres: true }] : []),
  ...(options.rules ? [{ name: 'with 50 rules', main: MAIN, rules: IDLE_RULES }] : []),
  ...options.main.map((path) => ({
    name: path,
    main: path.endsWith('.js') ? resolve(path) : resolve(path, 'dist/cli/main.js'),
  })),
];

async function round(work) {
  const perSecond = await throughput(runs, CLIENTS, work);
  const times = await latencies(Math.min(runs, LATENCY_RUNS), work);

  return { perSecond, p50: median(times), p95: percentile(times, 0.95) };
}

function summarize(rounds) {
  const medianOf = (key) => median(rounds.map((each) => each[key]));

  return { perSecond: medianOf('perSecond'), p50: medianOf('p50'), p95: medianOf('p95') };
}

async function installBuild(dir, settings, { main, rules }) {
  const { admin, assistants, store } = await writeProject(dir, {
    settings: { ...settings, rules },
    workflow: options.approval ? APPROVED_WORKFLOW : WORKFLOW,
    clients: CLIENTS,
    main,
  });
  await store.close();

  async function trigger(port, id, client) {
    const call = (name, input) => callTool(port, assistants[client], name, { ...input, waitSeconds: 30 });
    const started = await call('triggerWorkflow', { workflowId: WORKFLOW_ID, recordId: String(id) });
    if (!options.approval) return started;

    const { runId } = started;
    await send(port, admin, 'POST', `/api/runs/${runId}/answer`, { body: { stepIndex: 1, confirm: true } });

    return call('getWorkflowRun', { runId });
  }

  return { main, trigger };
}

/** One build or peer, with a company and a store of its own. */
async function setUp({ name, install = installBuild, ...build }, postgres) {
  const dir = scratchFolder();
  const { settings, query } = await createCompany(dir, postgres);
  const { main, trigger } = await install(dir, settings, build);
  const isSplit = postgres && options['separate-runtime'] && install === installBuild;

  let performed = 0;
  const nextId = () => (performed++ % ROWS) + 1;

  async function start(nodeOptions) {
    const runtime = isSplit ? await launch(dir, ['runtime'], { main }) : undefined;
    const server = await launch(dir, runtime ? ['serve', '--no-runtime'] : ['serve'], { main, nodeOptions });

    async function work(_, client) {
      const { runState } = await trigger(server.port, nextId(), client);
      if (runState !== 'finished') throw new Error(`A run ended its wait as ${runState}`);
    }

    return { server, work, stop: () => Promise.all([server.stop(), runtime?.stop()]) };
  }

  async function checkWrites() {
    const { writes } = await query(
      'select (select sum(checks) from orders) + (select sum(visits) from customers) + (select sum(shipped) from lines) as writes',
    );
    if (Number(writes) !== (options.approval ? 4 : 2) * performed)
      throw new Error(`${performed} runs made ${writes} writes`);
  }

  return { name, start, checkWrites };
}

/** It has a company of its own, so that its writes leave no dead rows in a contender's. */
async function floorOn(postgres) {
  const { floor } = await createCompany(scratchFolder(), postgres);
  let performed = 0;

  return { work: () => floor((performed++ % ROWS) + 1), rounds: [] };
}

async function time(projects, floor) {
  const nodeOptions = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : [];
  const contenders = [];

  for (const project of projects) {
    const started = await project.start(nodeOptions);
    contenders.push({ ...started, rounds: [], idle: started.server.megabytes() });
  }

  // The first round warms all up, and is not counted.
  for (let index = 0; index <= Number(options.rounds); index++) {
    for (const { work, rounds } of [floor, ...(index % 2 ? contenders.toReversed() : contenders)]) {
      rounds.push(await round(work));
    }
  }

  const figures = contenders.map(({ rounds, idle, server }) => ({
    ...summarize(rounds.slice(1)),
    idle,
    peak: server.megabytes('VmHWM'),
  }));
  await Promise.all([...contenders.map(({ stop }) => stop()), ...projects.map((each) => each.checkWrites())]);

  return { floor: summarize(floor.rounds.slice(1)), figures };
}

/** One run at a time, so that no two share a commit. */
async function count(project, counter) {
  const { server, work, stop } = await project.start(counter.nodeOptions);
  const counted = Math.min(runs, LATENCY_RUNS);
  await latencies(CLIENTS, work);

  const before = await counter.read(server);
  await latencies(counted, work);
  const after = await counter.read(server);
  await stop();

  const perRun = (key) => (after[key] - before[key]) / counted;

  return { statements: perRun('statements'), commits: perRun('commits') };
}

async function measure(postgres) {
  const projects = [];
  for (const build of builds)
    if (postgres || !build.needsPostgres) projects.push(await setUp(build, postgres));

  const { floor, figures } = await time(projects, await floorOn(postgres));
  const counter = postgres ? await postgresCounter(postgres) : sqliteCounter;
  for (const [index, project] of projects.entries())
    Object.assign(figures[index], { name: project.name }, await count(project, counter));

  return { floor, figures };
}

for (const name of options.store) {
  const postgres = name === 'postgres' ? await startPostgres({ durable: true }) : undefined;
  const { floor, figures } = await measure(postgres).finally(() => postgres?.stop());
  const row = (key, digits) => ({
    ...Object.fromEntries(figures.map((each) => [each.name, Number(each[key].toFixed(digits))])),
    ...(key in floor &&
      !options.approval && {
        floor: Number(floor[key].toFixed(digits)),
        ratio: Number((figures[0][key] / floor[key]).toFixed(2)),
      }),
  });

  console.log(`\n${name}: medians of ${options.rounds} rounds of ${runs} runs`);
  console.table({
    'runs/s': row('perSecond', 0),
    'p50 ms': row('p50', 2),
    'p95 ms': row('p95', 2),
    'statements a run': row('statements', 1),
    'commits a run': row('commits', 1),
    'MB idle': row('idle', 0),
    'MB at the peak': row('peak', 0),
  });
}
