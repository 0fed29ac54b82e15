import { Client } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { sealNewEntries } from '../../src/audit/seal.ts';
import { verifyLog } from '../../src/audit/verify.ts';
import { overHttp } from '../support/clients.ts';
import { countersign } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const workflows = { note: flow([{ ...VISIT, set: { note: 'personal' } }]) };

/** A log of two seals or more, and the id of its first write. */
async function sealedLog(start) {
  const server = await start({ workflows });
  for (const id of [1, 2]) {
    await server.run('note', id);
    await sealNewEntries(server.core);
  }

  return { server, id: (await server.activity('runId=1'))[0].id };
}

const TAMPERING = {
  edited: (id) => [`update activity set user_id = 99 where id = ${id}`],
  removed: (id) => [`delete from activity where id = ${id}`],
  reordered: (id) => [
    `update activity set id = 0 where id = ${id}`,
    `update activity set id = ${id} where id = ${id + 1}`,
    `update activity set id = ${id + 1} where id = 0`,
  ],
  'given other values': (id) => [`update activity_values set changes = '[]' where activity_id = ${id}`],
  'stripped of its values': (id) => [`delete from activity_values where activity_id = ${id}`],
};

onEachStore((start) => {
  test.each(Object.keys(TAMPERING))('audit verify names an entry that was %s', async (how) => {
    const { server, id } = await sealedLog(start);
    expect(await verifyLog(server.core)).toMatchObject({
      unsealedEntries: 0,
      verifiedEntries: expect.toSatisfy((count) => count > id),
    });

    for (const statement of TAMPERING[how](id)) await server.inStore(statement);

    expect(await countersign(['audit', 'verify', '--dir', server.dir])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(new RegExp(`ntry ${id} `)),
    });
    expect((await server.admin.get('/api/activity/status')).body).toMatchObject({
      state: 'broken',
      entryId: id,
    });
  });
});

test('a forged seal is found, and a cut-off tail against a checkpoint', async () => {
  const { server } = await sealedLog(startServer);
  const { checkpoint } = await verifyLog(server.core);
  expect((await verifyLog(server.core, checkpoint)).problem).toBeUndefined();
  expect((await verifyLog({ ...server.core, secret: Buffer.from('another key') })).problem).toContain('seal');

  await server.core.store.transaction(async ({ all }) => {
    await all('delete from activity_seals where position = (select max(position) from activity_seals)');
    await all('delete from activity where id > (select max(last_id) from activity_seals)');
  });

  expect((await verifyLog(server.core)).problem).toBeUndefined();
  expect((await verifyLog(server.core, checkpoint)).problem).toContain('cut off');
});

test("erasing a record's values leaves a log that verifies", async () => {
  const { server } = await sealedLog(startServer);

  await countersign(['audit', 'erase', 'customers', '1', '--dir', server.dir]);

  expect(JSON.stringify(await server.activity('runId=1'))).not.toContain('personal');
  expect(JSON.stringify(await server.activity('runId=2'))).toContain('personal');
  expect(await countersign(['audit', 'verify', '--dir', server.dir])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('intact'),
  });
});

test('the export holds every entry, and no cell that a spreadsheet would run', async () => {
  const { server } = await sealedLog(startServer);
  await (await server.admin.assistant({ name: '=1+1' })).call('listWorkflows');
  const exported = async (format) =>
    (await countersign(['audit', 'export', '--format', format, '--dir', server.dir])).stdout;

  const entries = (await exported('jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const csv = await exported('csv');

  expect(entries.map(({ id }) => id)).toEqual(
    (await server.inStore('select id from activity order by id')).map(({ id }) => id),
  );
  expect(entries.at(-1)).toMatchObject({ client: '=1+1', userEmail: 'admin@example.com' });
  expect(csv.trim().split('\r\n')).toHaveLength(entries.length + 1);
  expect(csv).toContain(`"'=1+1"`);
});

test.each([
  ['Claude\n\u202eadmin', /^Claude admin$/],
  [`a${'😀'.repeat(200)}`, /^a😀{99}$/u],
  ['\u200b', /^token \d+$/],
])('the name that an assistant gives itself is logged as one visible line (%#)', async (name, logged) => {
  const server = await startServer();
  const { token } = await server.admin.withToken('assistant');
  const client = new Client({ name, version: '1' }, { versionNegotiation: { mode: 'auto' } });
  await client.connect(overHttp(server.url, token));
  await client.callTool({ name: 'listWorkflows', arguments: {} });
  await client.close();

  expect((await server.activity())[0]).toMatchObject({
    action: 'listWorkflows',
    client: expect.stringMatching(logged),
  });
});
