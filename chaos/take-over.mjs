// How long a dead runtime's run waits for another. docs/guarantees.md has the method.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { createCompany, WORKFLOW } from '../bench/company.mjs';
import { callTool } from '../bench/rig/calls.mjs';
import { launch } from '../bench/rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from '../bench/rig/project.mjs';
import { startPostgres } from '../test/support/postgres-server.mjs';

const TRIALS = 5;
const LIMIT_SECONDS = 10;

const postgres = await startPostgres({ durable: true });

try {
  const dir = scratchFolder();
  const { settings } = await createCompany(dir, postgres);
  const { assistants, store } = await writeProject(dir, { settings, workflow: WORKFLOW, clients: 1 });
  await store.close();

  const server = await launch(dir, ['serve', '--no-runtime']);
  const call = (name, input) => callTool(server.port, assistants[0], name, input);
  const blocker = new pg.Client(settings.database);
  await blocker.connect();
  let runtime = await launch(dir, ['runtime']);

  for (let recordId = 1; recordId <= TRIALS; recordId++) {
    // The lock keeps the run in the first runtime's hands, in the middle of a write.
    await blocker.query(`begin; select from orders where id = ${recordId} for update`);
    const { runId } = await call('triggerWorkflow', { workflowId: WORKFLOW_ID, recordId });
    await sleep(1000);
    const successor = await launch(dir, ['runtime']);

    const killedAt = performance.now();
    await runtime.stop('SIGKILL');
    await blocker.query('rollback');
    const { runState } = await call('getWorkflowRun', { runId, waitSeconds: 30 });
    const seconds = (performance.now() - killedAt) / 1000;

    console.log(`${runState} ${seconds.toFixed(1)} s after the kill`);
    if (runState !== 'finished' || seconds > LIMIT_SECONDS) process.exitCode = 1;
    runtime = successor;
  }

  await Promise.all([blocker.end(), runtime.stop(), server.stop()]);
} finally {
  await postgres.stop();
}
