import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { httpClient } from '../support/clients.ts';
import { addUserTo, spawnServer } from '../support/command.ts';
import { gate } from '../support/loopback.ts';
import { createProject, lastEntry } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { startWithActions } from '../tools/company.ts';

const id = '00000000-0000-4000-8000-000000000001';
const workflows = { act: flow([{ id: 'act', type: 'trigger-action', mode: 'auto', action: 'act' }], { id }) };

/** A server of its own process, in which a run has begun. Its idempotent action notes each call, and then does `body`. */
async function spawnRunning(body: string) {
  const actions = `import { appendFileSync } from 'node:fs';
    export default [{ name: 'act', collection: 'customers', idempotent: true, async run() {
      appendFileSync(new URL('calls', import.meta.url), '.');
      ${body}
    } }];`;
  const { dir } = createProject({ workflows, files: { 'actions.mjs': actions } });
  const token = await (await addUserTo(dir, 'admin@example.com'))('api');
  let server = await spawnServer(dir);
  const admin = httpClient(() => server.url, token);
  const file = join(dir, 'calls');
  // A blocked process may never send its answer.
  admin.post(`/api/workflows/${id}/runs`, { recordId: 1 }).catch(() => {});

  const calls = () => (existsSync(file) ? readFileSync(file).length : 0);

  return {
    calls,
    called: (count: number) => expect.poll(calls, { timeout: 20_000 }).toBe(count),
    settled: async () => (await admin.get('/api/runs/1?waitSeconds=20')).body,
    kill: (signal?: string) => server.kill(signal),
    async restart() {
      await server.kill('SIGKILL');
      server = await spawnServer(dir);
    },
  };
}

test("a step's stray rejection and leaked timer neither end the server nor keep it alive", async () => {
  const { called, calls, settled, kill } = await spawnRunning(`
    Promise.reject(new Error('stray'));
    setInterval(() => {}, 1000);
    await new Promise((resolve) => setTimeout(resolve, 100));`);
  await called(1);

  expect((await settled()).runState).toBe('finished');
  expect(await kill()).toMatchObject({ code: 0, stderr: expect.stringContaining('stray') });
  expect(calls()).toBe(1);
});

test('an idempotent action that blocks its process is taken up three times, and then left to a person', async () => {
  const { called, calls, restart, settled } = await spawnRunning(`
    await new Promise((resolve) => setTimeout(resolve, 0));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);`);

  for (const count of [1, 2, 3, 4]) await called(count).then(restart);

  expect(lastEntry(await settled()).context.awaitingInputReason).toBe('outcome-unknown');
  expect(calls()).toBe(4);
});

onEachStore((start) => {
  test('an abort ends a run whose idempotent action hangs', async () => {
    const began = gate();
    let calls = 0;
    function run() {
      calls += 1;
      began.open();

      return new Promise(() => {});
    }
    const server = await startWithActions(
      [{ name: 'act', collection: 'customers', idempotent: true, run }],
      { workflows, settings: { limits: { callSeconds: 2 } } },
      start,
    );
    await server.admin.post(`/api/workflows/${id}/runs`, { recordId: 1 });
    await began.opened;

    await server.admin.post('/api/runs/1/abort');

    expect((await server.settled(1)).runState).toBe('aborted');
    expect(calls).toBe(1);
  });
});
