import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase } from '../bench/company.mjs';
import { callTool, send } from '../bench/rig/calls.mjs';
import { throughput } from '../bench/rig/measure.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from '../bench/rig/project.mjs';
import { queryPostgres } from '../test/support/postgres-server.mjs';
import { startFleet } from './fleet.mjs';
import { COUNTERS, everyItem, isUnknown, judge } from './judge.mjs';
import { cuttableProxy } from './proxy.mjs';

const CLIENTS = 10;
const MAX_ATTEMPTS = 600;
const MAX_SETTLING_SECONDS = 180;

const increment = (id) => ({
  id,
  type: 'update-data',
  mode: 'auto',
  set: { [id]: `\${{ record.${id} + 1 }}` },
});
const WORKFLOW = {
  collection: 'counters',
  steps: [{ id: 'read', type: 'get-data' }, ...COUNTERS.map(increment), { id: 'end', type: 'end' }],
};
const FLEETS = { sqlite: [['serve']], postgres: [['serve'], ['serve', '--no-runtime'], ['runtime']] };

/** Every kill, and among them one other fault of each kind for every `every` kills. */
function scheduleOf({ kills, store }, random) {
  const times = (kind, every) => Array(Math.ceil(kills / every)).fill(kind);
  const kinds = [
    ...times('kill', 1),
    ...times('cut', 5),
    ...times('restart', 25),
    ...(store === 'postgres' ? times('freeze', 25) : []),
  ];

  return kinds
    .map((kind) => ({ kind, order: random() }))
    .sort((one, other) => one.order - other.order)
    .map(({ kind }) => kind);
}

/** Waits for the queue to empty, and retries failed steps as an operator would. Without receipts, never an unknown one. */
async function settle(port, token, receipts) {
  let retries = 0;

  for (let second = 0; second < MAX_SETTLING_SECONDS; second++) {
    const isBusy = (await send(port, token, 'GET', '/api/runs?status=running&limit=1')).items.length > 0;
    const failed = isBusy
      ? []
      : (await everyItem(port, token, '/api/runs?status=failed')).filter(
          (run) => receipts || !isUnknown(run),
        );
    if (!isBusy && failed.length === 0) break;

    for (const { id } of failed) await send(port, token, 'POST', `/api/runs/${id}/retry`);
    retries += failed.length;
    await sleep(1000);
  }

  return retries;
}

export async function chaosRound(postgres, options, random) {
  const { runs, receipts } = options;
  const database = await createDatabase(postgres);
  await queryPostgres(
    database,
    `create table counters as select generate_series(1, ${runs}) as id, 0 as first, 0 as second; alter table counters add primary key (id)`,
  );

  const proxy = await cuttableProxy(database);
  const settings = {
    database: proxy.url,
    receipts,
    store: options.store === 'postgres' ? await createDatabase(postgres) : undefined,
  };
  const { dir, admin, assistants, store } = await writeProject(scratchFolder(), {
    settings,
    workflow: WORKFLOW,
    clients: CLIENTS,
  });
  await store.close();

  const fleet = await startFleet(dir, FLEETS[options.store], options.onLog);
  const acknowledged = new Map();
  const pick = (count) => Math.floor(random() * count);
  const faults = {
    kill: () => fleet.kill(pick(fleet.size)),
    freeze: () => fleet.freeze(fleet.size - 1),
    cut: proxy.cut,
    restart: postgres.restart,
  };

  async function triggerUntilAcknowledged(id, client) {
    for (let attempt = 0; !acknowledged.has(id) && attempt < MAX_ATTEMPTS; attempt++) {
      const ports = fleet.ports();
      const input = { workflowId: WORKFLOW_ID, recordId: id, idempotencyKey: `run-${id}` };

      await callTool(ports[(id + attempt) % ports.length], assistants[client], 'triggerWorkflow', input).then(
        ({ runId }) => acknowledged.set(id, Number(runId)),
        () => sleep(100),
      );
    }
  }

  // Each fault has its share of the runs, and strikes at a random point in it.
  const schedule = scheduleOf(options, random);
  for (const [index, kind] of schedule.entries()) {
    const [from, to] = [index, index + 1].map((share) => Math.floor((runs * share) / schedule.length));
    const strikeAt = pick(to - from);
    let striking;

    await throughput(to - from, CLIENTS, (offset, client) => {
      if (offset === strikeAt) {
        options.onLog(`Fault ${index + 1} of ${schedule.length}: ${kind}\n`);
        striking = faults[kind]();
      }

      return triggerUntilAcknowledged(from + offset + 1, client);
    });
    await striking;
  }

  await sleep(1000);
  const [port] = fleet.ports();
  const operatorRetries = await settle(port, admin, receipts);
  if (options.doubleAWrite)
    await queryPostgres(
      database,
      'update counters set first = first + 1 where id = (select min(id) from counters where first = 1)',
    );

  const verdict = await judge({ dir, database, port, token: admin, acknowledged, receipts });
  options.onLog('Judged; stopping the processes\n');
  await fleet.stop();

  const struck = Object.fromEntries(
    Object.keys(faults).map((kind) => [kind, schedule.filter((each) => each === kind).length]),
  );

  return {
    ...verdict,
    faults: [...verdict.faults, ...fleet.crashes],
    struck,
    operatorRetries,
  };
}
