import { throughput } from '../bench/rig/measure.mjs';
import { apiOf } from './api.mjs';
import { jobOf, startJob } from './starters.mjs';
import { RELEASED_WORKFLOWS } from './workflows.mjs';

/** Loads the fleet of an earlier release, and kills it as the last run is acknowledged. Nobody answers its questions. */
export async function leaveRunsInFlight(world, fleet, count) {
  const { jobs, tokens } = world;
  const api = apiOf(fleet, tokens.admin);

  await throughput(count, tokens.assistants.length, (index, client) => {
    jobs.set(index + 1, jobOf(index + 1, RELEASED_WORKFLOWS[index % RELEASED_WORKFLOWS.length]));

    return startJob({ ...world, api }, jobs.get(index + 1), client);
  });
  await fleet.killAll();

  const [{ unfinished }] = await world.company.query(
    'select count(*)::int as unfinished from jobs where id <= $1 and second = 0',
    [count],
  );

  return unfinished;
}
