import { spawnSync } from 'node:child_process';
import { send } from '../bench/rig/calls.mjs';
import { MAIN } from '../bench/rig/processes.mjs';
import { queryPostgres } from '../test/support/postgres-server.mjs';

export const COUNTERS = ['first', 'second'];

export async function everyItem(port, token, path) {
  const items = [];

  for (let cursor = ''; cursor !== null; ) {
    const page = await send(
      port,
      token,
      'GET',
      `${path}${path.includes('?') ? '&' : '?'}limit=200${cursor && `&cursor=${cursor}`}`,
    );
    items.push(...page.items);
    cursor = page.nextCursor;
  }

  return items;
}

export const isUnknown = (run) =>
  run.workflowHistory.at(-1).context.awaitingInputReason === 'outcome-unknown';

function faultsOfCounter(run, counter, count, entries) {
  const step = run.workflowHistory.find(({ stepName }) => stepName === counter);
  const mayBeEither = step && !step.done && isUnknown(run);
  const allowed = mayBeEither ? [0, 1] : [step?.done ? 1 : 0];
  const logged = entries.filter(({ changes }) => changes?.[0].after[counter] === 1);
  const isLogged = logged.some(
    ({ status }) => status === 'completed' || (mayBeEither && status === 'unknown'),
  );

  return [
    !allowed.includes(count) && `run ${run.id} left ${counter} at ${count}, not ${allowed.join(' or ')}`,
    count > 0 && !isLogged && `run ${run.id} wrote ${counter} with no entry that says so`,
    logged.some(({ status }) => status === 'pending') && `run ${run.id} left an entry pending`,
  ];
}

/** Sees only what an outsider can: the company's counters, the HTTP API and `audit verify`. Returns what is wrong. */
export async function judge({ dir, database, port, token, acknowledged, receipts }) {
  const runs = new Map((await everyItem(port, token, '/api/runs')).map((run) => [run.id, run]));
  const entriesByRun = new Map();
  for (const entry of await everyItem(port, token, '/api/activity?type=write')) {
    entriesByRun.set(entry.runId, [...(entriesByRun.get(entry.runId) ?? []), entry]);
  }

  const faults = (await queryPostgres(database, 'select * from counters')).flatMap((row) => {
    const run = runs.get(acknowledged.get(row.id));
    if (run?.selectedRecordId !== String(row.id)) return [`the acknowledged run on record ${row.id} is lost`];

    const entries = entriesByRun.get(run.id) ?? [];
    const isSettled = run.runState === 'finished' || (!receipts && isUnknown(run));

    return [
      !isSettled && `run ${run.id} is stranded: ${run.summary.message}`,
      !entries.some(({ action }) => action === 'triggerWorkflow') &&
        `run ${run.id} has no entry for its trigger`,
      ...COUNTERS.flatMap((counter) => faultsOfCounter(run, counter, row[counter], entries)),
    ];
  });

  const verified = spawnSync(process.execPath, [MAIN, 'audit', 'verify', '--dir', dir], { encoding: 'utf8' });
  faults.push(
    runs.size !== acknowledged.size && `${acknowledged.size} requests made ${runs.size} runs`,
    verified.status !== 0 && verified.stderr,
  );

  return { faults: faults.filter(Boolean), unknownOutcomes: [...runs.values()].filter(isUnknown).length };
}
