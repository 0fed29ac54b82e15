import { setTimeout as sleep } from 'node:timers/promises';
import { callTool } from '../bench/rig/calls.mjs';
import { insist } from './api.mjs';

const MAX_EVENT_DELAY_MS = 1500;

/** What the outside knows of a job: the run that was acknowledged, the events sent, the votes cast, the steps marked done. */
export function jobOf(id, workflow) {
  return { id, workflow, runId: undefined, events: new Map(), votes: [], markedDone: new Set() };
}

/** Has an assistant trigger the job's run, or moves its record into the segment of a schedule or a watch. */
export async function startJob({ api, company, tokens }, job, client) {
  const { id, workflow } = job;
  if (workflow.trigger !== 'mcp') {
    await insist(() => company.query('update jobs set segment = $1 where id = $2', [workflow.trigger, id]));

    return;
  }

  const input = { workflowId: workflow.id, recordId: id, idempotencyKey: `run-${id}` };
  const { runId } = await insist(() =>
    callTool(api.port(), tokens.assistants[client], 'triggerWorkflow', input),
  );
  job.runId = Number(runId);
}

/** Sends each event that the job's run needs: before its wait or during it, once or twice. */
export async function sendEvents({ api }, job, random) {
  for (const { id: name } of job.workflow.leaves.filter(({ kind }) => kind === 'event')) {
    const event = { key: job.id, data: { value: 1 + random.below(1_000_000) } };
    const headers = { 'idempotency-key': `${name}-${job.id}` };

    for (let copies = 1 + random.below(2); copies > 0; copies--) {
      await sleep(random.oneOf([0, random.below(MAX_EVENT_DELAY_MS)]));
      await insist(() => api.write('POST', `/api/webhooks/event/${name}`, event, { headers }));
    }
    job.events.set(name, event.data.value);
  }
}
