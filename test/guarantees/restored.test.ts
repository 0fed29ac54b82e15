import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countersign } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';

const NOTE = { id: 'note', type: 'update-data', fields: ['note'] };
const noting = (note: string) => ({ confirm: true, values: { note } });

/** Makes a backup, and returns the function that restores it. */
async function backUp(server) {
  const file = join(server.dir, 'backup.db');
  const store = join(server.dir, '.countersign/store.db');
  await countersign(['backup', file, '--dir', server.dir]);

  return async () => {
    await server.stop();
    for (const suffix of ['', '-wal', '-shm']) rmSync(store + suffix, { force: true });
    copyFileSync(file, store);
    await server.restart();
  };
}

const writesIn = async (server) => (await server.activity()).filter(({ action }) => action === 'update');

test("an answer to a run that a restore has lost reaches no other record's run", async () => {
  const server = await startServer({ workflows: { note: flow([NOTE]) } });
  const restore = await backUp(server);
  const lost = await server.run('note', 1);
  await restore();
  await server.run('note', 2);

  const { status } = await server.admin.post(`/api/runs/${lost.id}/answer`, {
    stepIndex: 0,
    ...noting('Ana'),
  });

  expect(status).toBe(404);
  expect(server.customer(2).note).toBeNull();
});

test('a restored run repeats no write, and logs none that it did not make', async () => {
  const server = await startServer({ workflows: { note: flow([NOTE]) } });
  const runs = [await server.run('note', 1), await server.run('note', 2)];
  const restore = await backUp(server);
  for (const run of runs) await server.answer(run, noting('first'));
  server.shop.exec('update customers set note = null');
  await restore();

  expect((await server.answer(runs[0], noting('first'))).runState).toBe('finished');
  expect((await server.answer(runs[1], noting('second'))).summary.status).toBe('failed');

  expect([1, 2].map((id) => server.customer(id).note)).toEqual([null, null]);
  expect(await writesIn(server)).toMatchObject([
    { recordIds: ['2'], status: 'failed' },
    { recordIds: ['1'], status: 'completed', changes: [{ after: { note: 'first' } }] },
  ]);
});
