import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CHARGE, startBilling } from '../steps/billing.ts';
import { httpClient } from '../support/clients.ts';
import { addUserTo, spawnCountersign, spawnServer } from '../support/command.ts';
import { gate } from '../support/loopback.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createProject, lastEntry } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const id = '00000000-0000-4000-8000-000000000001';
const START = `/api/workflows/${id}/runs`;

/** A project whose runs hang in their first call to a connector until it is released. */
async function hangingProject(step, moreSettings = {}) {
  const { billing, settings } = await startBilling();
  const [called, released] = [gate(), gate()];
  billing.onCall = () => {
    called.open();

    return billing.calls.length === 1 && released.opened;
  };
  const project = createProject({
    workflows: { charge: flow([step, VISIT], { id }) },
    settings: { ...settings, ...moreSettings },
  });
  const token = await (await addUserTo(project.dir, 'admin@example.com'))('api');

  return { ...project, billing, called, released, clientOf: ({ url }) => httpClient(() => url, token) };
}

test('a server killed mid-step leaks no slot: restart, abort, trigger again', async () => {
  const { dir, called, billing, clientOf } = await hangingProject(CHARGE);
  const first = await spawnServer(dir);
  await clientOf(first).post(START, { recordId: 1 });
  await called.opened;
  await first.kill('SIGKILL');

  const admin = clientOf(await spawnServer(dir));
  expect(lastEntry((await admin.get('/api/runs/1?waitSeconds=20')).body).context.awaitingInputReason).toBe(
    'outcome-unknown',
  );
  expect(billing.calls).toHaveLength(1);
  expect((await admin.post('/api/runs/1/abort')).body.runState).toBe('aborted');
  expect((await admin.post(START, { recordId: 1 })).body.runId).toBe(2);
});

test('SIGTERM drains: health says so, and the step in hand is finished', async () => {
  const { dir, called, released, customer, clientOf } = await hangingProject(CHARGE);
  const server = await spawnServer(dir);
  await clientOf(server).post(START, { recordId: 1 });
  await called.opened;

  const ending = server.kill('SIGTERM');
  await expect
    .poll(async () => (await clientOf(server).get('/health')).body, { timeout: 10_000 })
    .toEqual({ state: 'draining' });
  released.open();

  expect((await ending).code).toBe(0);
  expect(customer(1).visits).toBe(1);
});

test.skipIf(!hasPostgres)(
  "a dead runtime's run is taken over, and wakes a call that waits on another process",
  async () => {
    const { dir, called, customer, billing, clientOf } = await hangingProject(
      { ...CHARGE, idempotent: true },
      { store: await createPostgresStore() },
    );
    const startRuntime = () => spawnCountersign(['runtime', '--dir', dir], /taking runs/);
    const [server, doomed] = await Promise.all([spawnServer(dir, ['--no-runtime']), startRuntime()]);
    await clientOf(server).post(START, { recordId: 1 });
    await called.opened;
    await startRuntime();

    await doomed.kill('SIGKILL');

    expect((await clientOf(server).get('/api/runs/1?waitSeconds=25')).body.runState).toBe('finished');
    expect(billing.calls).toEqual([billing.calls[0], billing.calls[0]]);
    expect(customer(1).visits).toBe(1);
  },
);

test.skipIf(!hasPostgres)('the chaos judge fails when a write is doubled', async () => {
  const round = [
    'chaos/main.mjs',
    '--store=sqlite',
    '--receipts=on',
    '--kills=1',
    '--runs=30',
    '--double-a-write',
  ];

  await expect(promisify(execFile)(process.execPath, round)).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/ 1 violations[\s\S]*left first at 2, not 1/),
  });
});
