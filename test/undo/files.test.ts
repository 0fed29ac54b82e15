import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { eraseValues } from '../../src/audit/erase.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { sweepUploads } from '../../src/forms/uploads.ts';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { samplePdf, uploadAs } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SQL } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { DAY, decide, undo, written } from './undoing.ts';

const [OLD, NEW] = [samplePdf('Sample draft'), samplePdf('Sample contract')];
const KEEP = { id: 'keep', type: 'update-data', mode: 'auto', set: { scan: '${{ inputs.scan }}' } };
const digestOf = (file) => ({ size: file.length, sha256: hash('sha256', file) });
const project = {
  sql: `${SHOP_SQL} alter table customers add scan blob;
    create table pages (customer_id integer references customers (id) on delete cascade, scan blob);
    update customers set scan = x'${OLD.toString('hex')}';
    insert into pages values (3, x'${NEW.toString('hex')}')`,
  workflows: { keep: flow([KEEP], { inputs: { scan: { type: 'file' } } }) },
  settings: { retention: { stepResultDays: 7 } },
};

async function replaceScan(server) {
  const run = await server.run('keep', 1, { inputs: { scan: await uploadAs(server.admin, NEW) } });
  const entries = await server.activity('collectionName=customers&recordId=1');

  return { run, entry: entries.find(({ changes }) => changes) };
}

async function letDaysPass(server, days) {
  server.advanceClock(days * DAY);
  await applyRetention(server.core);
  await sweepUploads(server.core);
}

onEachStore((start) => {
  test('the log holds the digests of files, and an undo puts the replaced one back', async () => {
    const server = await start(project);
    const { run, entry } = await replaceScan(server);

    expect(entry.changes).toMatchObject([
      { before: { scan: digestOf(OLD) }, after: { scan: digestOf(NEW) } },
    ]);
    expect(entry.changedOutside).toBeUndefined();
    await decide(server.admin, await undo(server.admin, { runId: run.id }));
    expect(server.customer(1).scan).toEqual(OLD);

    await eraseValues(server.core, COMMAND_LINE, 'customers', '1');
    expect(await server.inStore('select name from deleted_values')).toEqual([]);
  });
});

test("no table holds a file past its run's results, the log verifies, and a late undo says why it cannot be", async () => {
  const server = await startServer(project);
  const { entry } = await replaceScan(server);
  async function tablesHolding(file) {
    const found = [];
    for (const { name } of await server.inStore("select name from sqlite_schema where type = 'table'")) {
      const cells = (await server.inStore(`select * from ${name}`)).flatMap(Object.values);
      if (cells.some((cell) => String(cell).includes(file.toString('base64')))) found.push(name);
    }

    return found;
  }

  expect(await tablesHolding(NEW)).toEqual(['run_steps']);
  await letDaysPass(server, 8);
  expect([await tablesHolding(OLD), await tablesHolding(NEW)]).toEqual([[], []]);
  await expect.poll(async () => (await server.admin.get('/api/activity/status')).body.state).toBe('verified');

  await letDaysPass(server, 30);
  expect(await server.inStore('select name from deleted_values')).toEqual([]);
  expect((await undo(server.admin, { activityId: entry.id })).status).toBe(422);
});

test('a deleted row returns with its files, those of the rows that went along too, until they expire', async () => {
  const server = await startServer(project);
  const entry = await written(server, [{ delete: 'customers', id: 3 }]);

  expect(JSON.stringify(await server.activity())).not.toContain(OLD.toString('base64').slice(0, 40));
  await decide(server.admin, await undo(server.admin, entry));
  expect(server.customer(3).scan).toEqual(OLD);
  expect(server.shop.prepare('select scan from pages').pluck().all()).toEqual([NEW]);

  const emptied = await written(server, [{ update: 'customers', id: 2, set: { scan: null } }]);
  server.advanceClock(31 * DAY);
  expect((await undo(server.admin, emptied)).text).toContain(
    'a file that it replaced or deleted is no longer kept',
  );
});

test('a file that somebody has replaced since is left alone, and a short value or long text is logged as it is', async () => {
  const server = await startServer(project);
  const note = NEW.toString('base64');
  const { run } = await replaceScan(server);
  server.shop.prepare('update customers set scan = ? where id = 1').run(samplePdf('Sample annex'));

  expect((await undo(server.admin, { runId: run.id })).status).toBe(409);
  await written(server, [{ update: 'customers', id: 2, set: { scan: 'AAEC', note } }]);
  expect((await server.activity('type=write'))[0].changes[0].after).toEqual({ scan: 'AAEC', note });
});
