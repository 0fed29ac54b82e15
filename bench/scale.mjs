// What size and time do to a server: a large store, a long load, and the start. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { createCompany, ROWS, WORKFLOW } from './company.mjs';
import { fillStore } from './fill-store.mjs';
import { callTool, send } from './rig/calls.mjs';
import { latencies, median, throughput } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { addClerk, scratchFolder, WORKFLOW_ID, writeProject } from './rig/project.mjs';

const CLIENTS = 20;
/** Enough for the pages of the small store to be full too. */
const FEW = { ended: 100, parked: 100 };

const { values: options } = parseArgs({
  options: {
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    ended: { type: 'string', default: '1000000' },
    'reports-only': { type: 'boolean' },
    soak: { type: 'string', default: '50000' },
  },
});

async function prepare(postgres, size) {
  const dir = scratchFolder();
  const { settings } = await createCompany(dir, postgres);
  const project = await writeProject(dir, { settings, workflow: WORKFLOW, clients: CLIENTS });
  const trigger = (port, index, client = 0) =>
    callTool(port, project.assistants[client], 'triggerWorkflow', {
      workflowId: WORKFLOW_ID,
      recordId: (index % ROWS) + 1,
      waitSeconds: 30,
    });

  const first = await launch(dir, ['serve']);
  await trigger(first.port, 0);
  await first.stop();
  await fillStore(project, size);
  const colleague = await addClerk(project.accounts, 'colleague', 'user', 'api');
  await project.store.close();

  return { ...project, colleague, trigger };
}

async function secondsToHealthy({ dir }) {
  const start = performance.now();
  const server = await launch(dir, ['serve']);
  await send(server.port, '', 'GET', '/health');
  const seconds = (performance.now() - start) / 1000;
  await server.stop();

  return seconds;
}

async function compareCosts(projects) {
  const servers = await Promise.all(projects.map(({ dir }) => launch(dir, ['serve'])));
  const calls = {
    trigger: ({ trigger }, port, index) => trigger(port, index),
    get: ({ assistants }, port) => callTool(port, assistants[0], 'getWorkflowRun', { runId: 1 }),
    'inbox page': ({ admin }, port) => send(port, admin, 'GET', '/api/inbox'),
    'inbox, due first': ({ admin }, port) => send(port, admin, 'GET', '/api/inbox?order=due'),
    'inbox search': ({ admin }, port) => send(port, admin, 'GET', '/api/inbox?search=load'),
    listTasks: ({ assistants }, port) => callTool(port, assistants[0], 'listTasks', {}),
    'runs of a record': ({ admin }, port) =>
      send(port, admin, 'GET', '/api/runs?collectionName=orders&recordId=1&limit=1'),
    'record search': ({ admin }, port) =>
      send(port, admin, 'POST', '/api/data/list', { body: { collectionName: 'customers', search: '19' } }),
    'activity page': ({ admin }, port) => send(port, admin, 'GET', '/api/activity'),
  };
  const table = {};

  for (const [name, call] of Object.entries(calls)) {
    const times = projects.map(() => []);
    for (let round = 0; round < 6; round++) {
      for (const [which, project] of projects.entries()) {
        times[which].push(...(await latencies(50, (index) => call(project, servers[which].port, index))));
      }
    }

    const [small, large] = times.map(median);
    table[name] = {
      'small ms': Number(small.toFixed(2)),
      'large ms': Number(large.toFixed(2)),
      ratio: Number((large / small).toFixed(2)),
    };
  }

  const [{ admin }, { port }] = [projects[1], servers[1]];
  const fruitless = await latencies(5, () => send(port, admin, 'GET', '/api/inbox?search=nowhere'));
  await Promise.all(servers.map((server) => server.stop()));
  console.table(table);
  console.log(
    `A search of the large inbox that finds nothing in 20,000 tasks: ${median(fruitless).toFixed(0)} ms`,
  );
}

async function timeWholeStore({ dir, admin, colleague }) {
  const server = await launch(dir, ['serve']);
  const paths = {
    report: '/api/reports/workflows',
    'search of runs, by workflow': '/api/runs?search=load',
    'search of runs, by record': '/api/runs?search=1999',
    'search of runs that finds nothing': '/api/runs?search=nowhere',
    'filter of runs that finds nothing': '/api/runs?status=aborted',
  };
  const table = {};

  for (const [name, path] of Object.entries(paths)) {
    const timeFor = async (token) =>
      Math.round(median(await latencies(5, () => send(server.port, token, 'GET', path))));
    table[name] = { 'admin ms': await timeFor(admin), 'user ms': await timeFor(colleague) };
  }

  await server.stop();
  console.table(table);
}

async function soak({ dir, trigger }, runs) {
  const server = await launch(dir, ['serve']);
  const samples = [server.megabytes()];

  for (let tenth = 0; tenth < 10; tenth++) {
    await throughput(runs / 10, CLIENTS, (index, client) => trigger(server.port, index, client));
    samples.push(server.megabytes());
  }

  await server.stop();
  console.log(`MB resident, idle and after each tenth of ${runs} runs: ${samples.join(' ')}`);
}

for (const name of options.store) {
  const postgres = name === 'postgres' ? await startPostgres({ durable: true }) : undefined;

  try {
    const ended = Number(options.ended);
    const projects = [await prepare(postgres, FEW), await prepare(postgres, { ended, parked: ended / 10 })];
    const starts = [];
    for (let index = 0; index < 5; index++) starts.push(await secondsToHealthy(projects[1]));

    console.log(
      `\n${name}, with ${ended} ended and ${ended / 10} parked runs: healthy after ${median(starts).toFixed(2)} s`,
    );
    await timeWholeStore(projects[1]);
    if (options['reports-only']) continue;

    await compareCosts(projects);
    await soak(projects[0], Number(options.soak));
  } finally {
    await postgres?.stop();
  }
}
