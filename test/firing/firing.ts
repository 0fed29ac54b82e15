import { finishTriggers, followTriggers } from '../../src/runs/firing/follow.ts';
import { startServer } from '../support/server.ts';
import { ALL_TRIGGERS, flow, VISIT } from '../support/shop.ts';

export const runAs = 'bot@example.com';
export const HOUR = 3_600_000;

/** A server whose one workflow has these triggers in its file, with its clock at `at`. */
export async function startFiring(
  triggers,
  { start = startServer, steps = [VISIT], workflow = {}, at = '2031-01-15T12:00:10Z', ...options } = {},
) {
  const server = await start({ workflows: { job: flow(steps, workflow) }, ...options });
  const bot = await server.person({ email: runAs, isService: true });
  server.advanceClock(Date.parse(at) - server.core.now());
  server.writeWorkflow('job', flow(steps, { ...workflow, triggers: { ...ALL_TRIGGERS, ...triggers } }));
  await server.restart();

  const path = `/api/workflows/${await server.idOf('job')}`;
  const runs = async () => (await server.admin.get('/api/runs?order=oldest&limit=200')).body.items;

  /** Moves the clock, lets the triggers act and their runs settle, and returns the records of all runs so far. */
  async function after(ms: number) {
    await finishTriggers(server.core);
    server.advanceClock(ms);
    await followTriggers(server.core);
    await finishTriggers(server.core);
    for (const { id } of await runs()) await server.settled(id);

    return (await runs()).map(({ selectedRecordId }) => selectedRecordId);
  }

  return {
    server,
    bot,
    runs,
    after,
    set: (change) => server.admin.patch(`${path}/triggers`, change),
    standing: async (type) => (await server.admin.get(path)).body.standings[type],
  };
}
