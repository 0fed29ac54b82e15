import { expect, test } from 'vitest';
import { setUserDisabled } from '../../src/access/accounts.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { httpClient } from '../support/clients.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { breakLog, onEachStore } from '../support/stores.ts';
import { meet } from './flow.ts';

const MINUTE_MS = 60_000;

async function connected(options = {}, start = startServer) {
  const server = await start(options);
  const met = await meet(server);
  const { tokens } = await met.client.connect(met.session);
  const [connection] = (await met.person.get('/api/tokens')).body.items;

  return { server, ...met, tokens, connection };
}

onEachStore((start) => {
  test('parallel refreshes and a late one keep the connection, and reuse long after ends it', async () => {
    const { server, client, tokens } = await connected({}, start);
    const answers = await Promise.all(Array.from({ length: 5 }, () => client.refresh(tokens)));
    server.advanceClock(MINUTE_MS);
    answers.push(await client.refresh(tokens));

    for (const { body } of answers) {
      expect(body.refresh_token).not.toBe(tokens.refresh_token);
      expect(await client.statusWith(body)).toBe(200);
    }

    server.advanceClock(10 * MINUTE_MS);
    const { body: latest } = await client.refresh(answers[2].body);
    expect(await client.statusWith(latest)).toBe(200);

    expect((await client.refresh(tokens)).body.error).toBe('invalid_grant');
    expect(await client.statusWith(latest)).toBe(401);
    expect((await client.refresh(latest)).body.error).toBe('invalid_grant');
    expect((await server.activity())[0]).toMatchObject({
      action: 'disconnectAssistant',
      label: expect.stringContaining('presented again'),
    });
  });
});

test("an access token is an assistant's credential, and a refresh token is none", async () => {
  const { server, client, tokens, connection } = await connected();
  const http = httpClient(() => server.url, tokens.access_token);

  expect(connection).toMatchObject({ kind: 'assistant', name: 'Helper', revokedAt: null });
  expect((await http.get('/api/workflow-orchestrator/mcp-workflows')).status).toBe(200);
  expect((await server.activity())[0]).toMatchObject({ channel: 'mcp', client: 'Helper' });
  expect((await http.get('/api/tokens')).status).toBe(403);
  expect(await client.statusWith({ access_token: tokens.refresh_token })).toBe(401);
});

test.each([
  [
    'an admin disconnects it',
    ({ server, connection }) => server.admin.send('DELETE', `/api/tokens/${connection.id}`),
  ],
  [
    'its user is disabled',
    ({ server, person }) => setUserDisabled(server.core, COMMAND_LINE, person.user, true),
  ],
  ['it revokes its refresh token', ({ client, tokens }) => client.revoke(tokens.refresh_token)],
])('both tokens are refused once %s', async (_, end) => {
  const scene = await connected();
  await end(scene);

  expect(await scene.client.statusWith(scene.tokens)).toBe(401);
  expect((await scene.client.refresh(scene.tokens)).body.error).toBe('invalid_grant');
});

test('revoking an access token ends that token alone', async () => {
  const { client, tokens } = await connected();
  await client.revoke(tokens.access_token);

  expect(await client.statusWith(tokens)).toBe(401);
  expect(await client.statusWith((await client.refresh(tokens)).body)).toBe(200);
});

test('a sign-out that cannot be logged fails, and can be repeated', async () => {
  const { server, client, tokens } = await connected();
  const mend = await breakLog(server, 'rejects');
  const failed = await client.revoke(tokens.refresh_token);

  expect(failed.status).toBe(500);
  expect(failed.text).not.toContain('db.internal');

  await mend();
  await client.revoke(tokens.refresh_token);
  expect((await server.activity())[0].label).toContain('because it signed out');
});

test('tokenTtl: short lives are raised to a minute, and refreshing never extends a connection', async () => {
  const tokenTtl = { accessTokenSeconds: 5, refreshTokenSeconds: 600 };
  const { server, client, tokens } = await connected({ settings: { mcp: { tokenTtl } } });
  expect(tokens.expires_in).toBe(60);

  server.advanceClock(9.5 * MINUTE_MS);
  expect(await client.statusWith(tokens)).toBe(401);
  const { body: refreshed } = await client.refresh(tokens);
  expect(await client.statusWith(refreshed)).toBe(200);

  server.advanceClock(0.5 * MINUTE_MS);
  expect(await client.statusWith(refreshed)).toBe(401);
  expect((await client.refresh(refreshed)).body.error).toBe('invalid_grant');
});

test('tokenTtl: an hour and eight days by default, and an invalid value stops the start', async () => {
  const { server, tokens, connection } = await connected();

  expect(tokens.expires_in).toBe(3600);
  expect(Date.parse(connection.expiresAt) - Date.parse(connection.createdAt)).toBe(8 * 24 * 60 * MINUTE_MS);

  server.writeSettings({ mcp: { tokenTtl: { accessTokenSeconds: 'soon' } } });
  await expect(server.restart()).rejects.toThrow('accessTokenSeconds');
});

test.each([
  ['goes on after its tokens have expired', ({ server }) => server.advanceClock(9 * 24 * 60 * MINUTE_MS), 1],
  [
    'stops after a disconnect',
    ({ person, connection }) => person.send('DELETE', `/api/tokens/${connection.id}`),
    0,
  ],
])('a queued run %s', async (_, happen, visits) => {
  const scene = await connected({ workflows: { visit: flow([VISIT]) }, runtime: false });
  const { server, client, tokens } = scene;
  await client.callTool(tokens, 'triggerWorkflow', { workflowId: await server.idOf('visit'), recordId: '1' });

  await happen(scene);
  await server.restart({ runtime: true });
  const run = await server.settled(1);

  expect(server.customer(1).visits).toBe(visits);
  expect(lastEntry(run).context?.error === undefined).toBe(visits === 1);
});
