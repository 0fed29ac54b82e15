import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase } from '../bench/company.mjs';
import { throughput } from '../bench/rig/measure.mjs';
import { MAIN } from '../bench/rig/processes.mjs';
import { scratchFolder } from '../bench/rig/project.mjs';
import { apiOf } from './api.mjs';
import { rushBudget, useUpBudgets } from './budgets.mjs';
import { createCompany } from './company.mjs';
import { startCrowd } from './crowd.mjs';
import { letErrandsSettle } from './errands.mjs';
import { gatherEvidence } from './evidence.mjs';
import { startFleet } from './fleet.mjs';
import { judge } from './judge.mjs';
import { settle } from './operator.mjs';
import { addServiceUser, addUsers, writeFiles } from './project.mjs';
import { cuttableProxy } from './proxy.mjs';
import { SABOTAGES } from './sabotage.mjs';
import { startService } from './service.mjs';
import { jobOf, sendEvents, startJob } from './starters.mjs';
import { leaveRunsInFlight } from './upgrade.mjs';
import { drawWorkflows, RELEASED_WORKFLOWS } from './workflows.mjs';

const CLIENTS = 10;
const RUNS_BEFORE_UPGRADE = 100;
const MAX_STRIKE_DELAY_MS = 400;
const KILLS_PER_RUSH = 2;
const MAX_RUSH_MS = 300;

export const FLEETS = { sqlite: [['serve']], postgres: [['serve'], ['serve', '--no-runtime'], ['runtime']] };

/** Every kill, and among them one other fault of each kind for every `every` kills. */
function scheduleOf({ kills, store }, random) {
  const times = (kind, every) => Array(Math.ceil(kills / every)).fill(kind);

  return random.shuffled([
    ...times('kill', 1),
    ...times('cut', 5),
    ...times('restart', 25),
    ...(store === 'postgres' ? times('freeze', 25) : []),
  ]);
}

/** Starts every job. Each fault has its share of them, and strikes at a random point in it. */
async function loadAndStrike(world, runs, strikes, random) {
  const { jobs, workflows } = world;
  const sendings = [];
  let turn = 0;

  for (const [index, strike] of strikes.entries()) {
    const [from, to] = [index, index + 1].map((share) => Math.floor((runs * share) / strikes.length));
    const [strikeAt, delayMs] = [random.below(to - from), random.below(MAX_STRIKE_DELAY_MS)];
    const lapAt = Math.min(strikeAt, to - from - workflows.length);
    const strikeSoon = () => sleep(delayMs).then(strike);
    let striking;

    await throughput(to - from, CLIENTS, async (offset, client) => {
      if (offset === strikeAt) striking = strikeSoon();

      // The jobs at a fault take every workflow in turn. Any others take the first, which is cheap.
      const isAtStrike = offset >= lapAt && offset < lapAt + workflows.length;
      const job = jobOf(jobs.size + 1, workflows[isAtStrike ? turn++ % workflows.length : 0]);
      jobs.set(job.id, job);
      await startJob(world, job, client);
      sendings.push(sendEvents(world, job, random.stream(job.id)));
    });
    await (striking ?? strikeSoon());
  }

  await Promise.all(sendings);
}

export async function chaosRound(postgres, options, random) {
  const { store, runs, receipts, earlierMain, onLog } = options;
  const dir = scratchFolder();
  const company = await createCompany(postgres, runs + (earlierMain ? RUNS_BEFORE_UPGRADE : 0));
  const proxy = await cuttableProxy(company.url);
  const service = await startService(random.stream('service'));
  const workflows = drawWorkflows(random.stream('workflows'));
  const settings = {
    database: proxy.url,
    receipts,
    store: store === 'postgres' ? await createDatabase(postgres) : undefined,
  };

  writeFiles(dir, settings, RELEASED_WORKFLOWS);
  const tokens = await addUsers(dir, earlierMain ?? MAIN, CLIENTS);
  const setting = {
    dir,
    company,
    service,
    workflows,
    tokens,
    receipts,
    onLog,
    jobs: new Map(),
    errands: [],
    rushes: [],
  };
  const earlier = earlierMain && (await startFleet(dir, FLEETS[store], { main: earlierMain, onLog }));
  const upgradedInFlight = earlier && (await leaveRunsInFlight(setting, earlier, RUNS_BEFORE_UPGRADE));

  writeFiles(dir, { ...settings, serviceUrl: service.url }, workflows);
  await addServiceUser(dir);
  const fleet = await startFleet(dir, FLEETS[store], { onLog });
  const world = { ...setting, api: apiOf(fleet, tokens.admin) };
  const faults = {
    async kill() {
      const rush = struck.kill % KILLS_PER_RUSH === 1 && rushBudget(world);
      if (rush) await sleep(random.below(MAX_RUSH_MS));

      await Promise.all([fleet.kill(random.below(fleet.size)), rush]);
    },
    freeze: () => fleet.freeze(fleet.size - 1),
    cut: proxy.cut,
    restart: postgres.restart,
  };
  const struck = { kill: 0, freeze: 0, cut: 0, restart: 0 };
  const strikes = scheduleOf(options, random).map((kind) => () => {
    onLog(`Fault: ${kind} ${++struck[kind]}\n`);

    return faults[kind]();
  });

  const stopCrowd = startCrowd(world, random);
  await loadAndStrike(world, runs, strikes.length > 0 ? strikes : [() => {}], random);
  onLog('The faults are over\n');
  const attended = await settle(world);
  await stopCrowd();
  await letErrandsSettle(world);
  await useUpBudgets(world);

  for (const name of options.sabotages) await SABOTAGES[name](world);
  const violations = judge(await gatherEvidence(world), world);
  onLog('Judged; stopping the processes\n');
  await Promise.all([fleet.stop(), company.close()]);

  return {
    faults: [...violations, ...fleet.crashes],
    struck,
    ...attended,
    errands: world.errands.length,
    upgradedInFlight,
  };
}
