import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { MAX_FILE_BYTES, MIB, sweepUploads } from '../../src/forms/uploads.ts';
import { serve } from '../../src/serve.ts';
import { httpClient } from '../support/clients.ts';
import { hasPostgres } from '../support/postgres.ts';
import { onEachStore } from '../support/stores.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { ATTACH_ACTION, on, startWithActions, upload } from './company.ts';

const MINUTE = 60_000;
const FILE = { filename: 'scans/Reçu 1.json', mimeType: 'application/json' };

const attach = (file: string) => on('attach', [1], { file });
const put = async ({ uploadUrl, method, headers }, body) =>
  (await fetch(uploadUrl, { method, headers, body, duplex: 'half' })).status;

onEachStore((start) => {
  test('an address takes one file, which only its user can use, after a restart too', async () => {
    const server = await startWithActions([ATTACH_ACTION], {}, start);
    const { call, refusal, http } = await server.admin.assistant();
    const sha256 = createHash('sha256').update('{not json').digest('base64');
    const ticket = await call('requestActionFileUpload', { ...FILE, sha256 });

    expect(ticket).toMatchObject({
      expiresInSeconds: 900,
      maxBytes: 20 * MIB,
      fileHandle: expect.stringMatching(/^\$uploadedFile:/),
    });
    expect((await refusal('executeAction', attach(ticket.fileHandle))).text).toContain('not been sent');
    expect(
      await put(
        { ...ticket, uploadUrl: `${server.url}/api/uploads/${ticket.fileHandle.split(':')[1]}` },
        'x',
      ),
    ).toBe(404);
    expect(await put(ticket, 'other content')).toBe(400);
    expect((await Promise.all([put(ticket, '{not json'), put(ticket, '{not json')])).sort()).toEqual([
      200, 409,
    ]);

    await server.restart();
    const execute = (by) => by.post('/api/actions/execute', attach(ticket.fileHandle));
    expect((await execute(http)).body.message).toBe('Reçu 1.json (application/json): {not json');
    expect((await execute(await server.person({ role: 'clerk' }))).text).toContain('unknown or has expired');

    await server.inStore('update uploads set content = ?', Buffer.from('changed'));
    expect((await execute(http)).text).toContain('no longer as it was uploaded');
  });

  test('addresses and handles expire, and a pending approval keeps its file', async () => {
    const server = await startWithActions([ATTACH_ACTION], {}, start);
    const junior = await (await server.person({ role: 'junior' })).assistant();
    const ticket = await junior.call('requestActionFileUpload', FILE);
    const handle = await upload(junior, 'held');
    const { approvalRequestId } = await junior.call('executeAction', attach(handle));
    const canExecute = async () => (await junior.call('getActionForm', attach(handle))).canExecute;
    const afterSweep = () => sweepUploads(server.core).then(() => server.inStore('select name from uploads'));

    server.advanceClock(16 * MINUTE);
    expect([await put(ticket, 'late'), await canExecute()]).toEqual([404, true]);

    server.advanceClock(30 * MINUTE);
    expect(await canExecute()).toBe(false);
    expect(await afterSweep()).toEqual([{ name: 'a.txt' }]);
    expect(
      (await server.admin.post(`/api/approvals/${approvalRequestId}/decision`, { decision: 'approve' })).body,
    ).toMatchObject({
      files: [{ field: 'file', name: 'a.txt', size: 4 }],
      message: 'a.txt (text/plain): held',
    });
    expect(await afterSweep()).toEqual([]);
  });
});

test.skipIf(!hasPostgres)('a file that one replica received is used on another', async () => {
  const settings = { store: await createPostgresStore() };
  const first = await startWithActions([ATTACH_ACTION], { settings });
  const handle = await upload(await first.admin.assistant(), 'shared');
  const second = await serve({
    dir: first.dir,
    port: 0,
    host: '127.0.0.1',
    runtime: false,
    log: first.core.log,
    env: {},
  });

  const answer = await httpClient(() => `http://localhost:${second.port}`, first.admin.token)
    .post('/api/actions/execute', attach(handle))
    .finally(() => second.stop());
  expect(answer.body.message).toContain('shared');
});

test("a file past its limit or past the user's total is refused", async () => {
  const server = await startWithActions([ATTACH_ACTION]);
  const { call } = await server.admin.assistant();
  const ticket = await call('requestActionFileUpload', FILE);
  const oversized = Buffer.alloc(MAX_FILE_BYTES + 1);

  expect(await put(ticket, oversized)).toBe(413);
  expect(await put(ticket, new Blob([oversized]).stream())).toBe(413);
  expect(await put(ticket, oversized.subarray(1))).toBe(200);

  await server.inStore('update uploads set size = ?, content = null', 100 * MIB);
  expect(await put(await call('requestActionFileUpload', FILE), 'x')).toBe(413);
});

test('`mcp.fileUploads: false` ends uploads by assistants, and not by people', async () => {
  const server = await startWithActions([ATTACH_ACTION]);
  const earlier = await server.admin.withToken('assistant');
  const { body: ticket } = await earlier.post('/api/actions/uploads', FILE);
  server.writeSettings({ mcp: { fileUploads: false } });
  await server.restart();

  expect((await earlier.post('/api/actions/uploads', FILE)).status).toBe(403);
  expect(await put(ticket, 'x')).toBe(403);
  expect(await put((await server.admin.post('/api/actions/uploads', FILE)).body, 'x')).toBe(200);
});
