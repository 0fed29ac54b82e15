// How long a large store of an earlier release takes to migrate, and in how much memory. docs/performance.md has the method.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { startPostgres } from '../test/support/postgres-server.mjs';
import { callTool } from './rig/calls.mjs';
import { launch } from './rig/processes.mjs';

const { values: options } = parseArgs({
  options: {
    release: { type: 'string' },
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    runs: { type: 'string', default: '1000000' },
  },
});
if (!options.release) throw new Error('Name a built checkout of the earlier release with --release PATH');

const fromRelease = (file) => import(pathToFileURL(resolve(options.release, 'bench', file)));
const release = Object.assign(
  {},
  ...(await Promise.all(
    ['company.mjs', 'fill-store.mjs', 'rig/processes.mjs', 'rig/project.mjs'].map(fromRelease),
  )),
);
const runs = Number(options.runs);

async function measure(postgres) {
  const dir = release.scratchFolder();
  const { settings } = await release.createCompany(dir, postgres);
  const project = await release.writeProject(dir, { settings, workflow: release.WORKFLOW, clients: 1 });
  const call = ({ port }, name, input) => callTool(port, project.assistants[0], name, input);

  const earlier = await release.launch(dir, ['serve']);
  await call(earlier, 'triggerWorkflow', { workflowId: release.WORKFLOW_ID, recordId: 1, waitSeconds: 30 });
  await earlier.stop();
  await release.fillStore(project, { ended: runs * 0.9, parked: runs * 0.1 });
  await project.store.close();

  const start = performance.now();
  const server = await launch(dir, ['serve']);
  const measured = {
    seconds: Math.round((performance.now() - start) / 1000),
    'peak MB': server.megabytes('VmHWM'),
  };
  const { workflowHistory } = await call(server, 'getWorkflowRun', { runId: runs * 0.9 });
  if (workflowHistory.length !== release.WORKFLOW.steps.length) throw new Error('A run lost its history');
  await server.stop();

  return measured;
}

for (const name of options.store) {
  const postgres = name === 'postgres' ? await startPostgres({ durable: true }) : undefined;

  console.log(name, await measure(postgres).finally(() => postgres?.stop()));
}
