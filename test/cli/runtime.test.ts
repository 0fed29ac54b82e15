import { expect, test } from 'vitest';
import { httpClient } from '../support/clients.ts';
import { spawnCountersign } from '../support/command.ts';
import { createPostgresDatabase, hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

test.skipIf(!hasPostgres)('a runtime of its own has health and metrics, and no other route', async () => {
  const server = await startServer({
    runtime: false,
    workflows: { visit: flow([VISIT]) },
    settings: { store: await createPostgresDatabase() },
  });
  const { match } = await spawnCountersign(['runtime', '--dir', server.dir, '--port', '0'], /are at (\S+)/);
  const [runtime, anonymous] = [server.admin.token, undefined].map((token) =>
    httpClient(() => match[1], token),
  );
  await server.run('visit', 1);

  expect((await runtime.get('/metrics')).text).toContain('countersign_runs_ended_total{state="finished"} 1');
  expect((await anonymous.get('/health')).body).toEqual({ state: 'running' });
  expect([(await anonymous.get('/metrics')).status, (await runtime.get('/api/runs')).status]).toEqual([
    401, 404,
  ]);
});
