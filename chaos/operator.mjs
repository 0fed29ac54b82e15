import { setTimeout as sleep } from 'node:timers/promises';
import { isRefusal } from './api.mjs';

/** A round that has not moved for this long is judged as it stands. */
const MAX_STILL_MS = 60_000;
const MAX_SETTLING_MS = 15 * 60_000;

async function hasHappened({ company, service }, job, step) {
  const [row] = await company.query('select * from jobs where id = $1', [job.id]);
  if (step in row) return row[step] > row.outside_edits;

  const written = await company.query(
    'select from ledger where job = $1 and step = $2 union all select from marks where job = $1 and step = $2',
    [job.id, step],
  );

  return written.length + service.keysOf(job.id, step).length > 0;
}

/** Looks before it retries only where Countersign says that it does not know, and promises nothing for a repeat. */
async function attendTo(world, run, counts) {
  const job = world.jobs.get(Number(run.selectedRecordId));
  const stuck = run.workflowHistory.filter(
    ({ done, cancelled, context }) => !done && !cancelled && context.error,
  );
  const unknown = stuck.find(({ context }) => context.awaitingInputReason === 'outcome-unknown');
  const entry = unknown ?? stuck[0];
  if (!entry) return;

  const { stepName, stepIndex, context } = entry;
  const block = job.workflow.leaves.find(({ id }) => id === stepName);
  const isRepeatable = block?.kind === 'call' ? block.idempotent : world.receipts;
  const isDone = unknown && !isRepeatable && (await hasHappened(world, job, stepName));
  world.onLog(`Run ${run.id} is parked at ${stepName}: ${context.error}\n`);

  try {
    const seen = { stepIndex, retries: context.retries ?? 0 };
    await world.api.write('POST', `/api/runs/${run.id}/${isDone ? 'mark-done' : 'retry'}`, seen);
  } catch (error) {
    if (!isRefusal(error)) throw error;

    return world.onLog(`${error.message}\n`);
  }

  if (isDone) job.markedDone.add(stepName);
  counts[unknown ? 'unknownOutcomes' : 'operatorRetries']++;
}

/** Listing a backlog again and again would take the processor from those who work it off. */
async function letQueueEmpty(api) {
  for (let looks = 0; looks < 20; looks++) {
    if ((await api.get('/api/runs?status=running&limit=1')).items.length === 0) return;
    await sleep(250);
  }
}

/** Once the faults are over, attends to the parked runs as an operator would, until every job has had its run. */
export async function settle(world) {
  const { api, jobs } = world;
  const counts = { unknownOutcomes: 0, operatorRetries: 0 };
  const deadline = Date.now() + MAX_SETTLING_MS;
  let [standing, movedAt] = ['', Date.now()];

  while (Date.now() < Math.min(deadline, movedAt + MAX_STILL_MS)) {
    await letQueueEmpty(api);
    const active = [];
    for (const status of ['running', 'waiting', 'failed'])
      active.push(...(await api.everyItem(`/api/runs?status=${status}`)));

    if (active.length === 0) {
      const runs = await api.everyItem('/api/runs');
      const served = new Set(runs.map(({ selectedRecordId }) => selectedRecordId));
      if (served.size >= jobs.size && runs.every(({ runState }) => runState === 'finished')) break;
    }

    for (const run of active.filter(({ summary }) => summary.status === 'failed'))
      await attendTo(world, run, counts);

    const now = active
      .map(({ id, workflowHistory }) => `${id}:${workflowHistory.length}`)
      .sort()
      .join();
    if (now !== standing) [standing, movedAt] = [now, Date.now()];
    await sleep(1000);
  }

  return counts;
}
