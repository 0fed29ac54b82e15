import * as current from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import axe from 'axe-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { replacePassword } from '../../src/access/sessions.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { cheapHash } from '../support/passwords.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { meet } from './flow.ts';

const PASSWORD = 'a sample passphrase';
const INFO = { name: 'sample', version: '1' };
const CURRENT = {
  newClient: () => new current.Client(INFO, { versionNegotiation: { mode: 'auto' } }),
  Transport: current.StreamableHTTPClientTransport,
};
const OLDER = { newClient: () => new OlderClient(INFO), Transport: OlderTransport };

async function personWithPassword(server) {
  const person = await server.person();
  const hash = cheapHash(PASSWORD);
  await server.core.store.transaction((transaction) => replacePassword(transaction, person.user.id, hash));

  return person;
}

async function signIn(page, { user }) {
  await page.getByLabel('Email').fill(user.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
}

/** An official client that is given nothing but the address. Its callback redirects once more, to another origin. */
async function assistantAt(url: string, { newClient, Transport }) {
  const landing = await listenOnLoopback((_request, response) => response.end('Connected'));
  const callback = await listenOnLoopback((request, response) =>
    response.writeHead(302, { location: landing.url + request.url }).end(),
  );
  const kept = {};
  const keep = (name: string) => (value) => void Object.assign(kept, { [name]: value });
  const redirectUrl = `${callback.url}/callback`;
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name: 'Sample <b>assistant</b>', redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: keep('authorizationUrl'),
    invalidateCredentials: () => keep('tokens')(undefined),
  };
  const transport = () => new Transport(new URL(`${url}/mcp`), { authProvider });

  async function connect(page, beforeAllowing: () => Promise<void>) {
    const first = transport();
    kept.tokens = undefined;
    await expect(newClient().connect(first)).rejects.toThrow();

    await page.goto(kept.authorizationUrl.href);
    await beforeAllowing();
    await press(page, 'Allow');
    await page.waitForURL(`${landing.url}/**`);

    const returned = new URL(page.url()).searchParams;
    await first.finishAuth(returned.get('code'), returned.get('iss'));
    const client = newClient();
    await client.connect(transport());
    onTestFinished(() => client.close());

    return async (name: string, input = {}) =>
      JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
  }

  return { kept, connect };
}

describe.skipIf(!hasChromium)('in Chromium', () => {
  const { newPage, pageOf } = useChromium();

  test.each([
    ['2.x', CURRENT, 'localhost', ''],
    ['1.x', OLDER, '127.0.0.1', ''],
    ['2.x (under a base path)', CURRENT, 'localhost', '/flows'],
  ])(
    'the %s client goes from the address to a run, refreshes, and is disconnected',
    async (_, sdk, host, path) => {
      const server = await startServer({ workflows: { visit: flow([VISIT]) } });
      if (path) {
        server.writeSettings({ url: server.url + path });
        await server.restart();
      }
      const [person, page] = await Promise.all([personWithPassword(server), newPage()]);
      const { kept, connect } = await assistantAt(server.url.replace('localhost', host) + path, sdk);

      const call = await connect(page, async () => {
        await signIn(page, person);
        await see(page, 'Connect Sample <b>assistant</b>?');
        await see(page, new URL(kept.client.redirect_uris[0]).host);
        expect(await page.getByLabel('Change records directly').isChecked()).toBe(false);
      });
      const [{ workflowId }] = await call('listWorkflows');
      const { runId } = await call('triggerWorkflow', { workflowId, recordId: '1' });
      expect(await call('getWorkflowRun', { runId, waitSeconds: 20 })).toMatchObject({
        runState: 'finished',
        userId: person.user.id,
      });
      expect(kept.tokens.scope).toBe('mcp:read mcp:action');

      const before = kept.tokens;
      server.advanceClock(2 * 3_600_000);
      await Promise.all([call('listWorkflows'), call('listWorkflows'), call('listWorkflows')]);
      expect(kept.tokens.refresh_token).not.toBe(before.refresh_token);

      const [connection] = (await person.get('/api/tokens')).body.items;
      await person.send('DELETE', `/api/tokens/${connection.id}`);
      await expect(call('listWorkflows')).rejects.toThrow();
      expect(kept.tokens).toBeUndefined();
    },
  );

  test('a second person in the same browser gets a token of their own', async () => {
    const server = await startServer();
    const [first, second, page] = await Promise.all([
      personWithPassword(server),
      personWithPassword(server),
      newPage(),
    ]);
    const { connect } = await assistantAt(server.url, CURRENT);
    const callerOf = async (call) => {
      await call('listWorkflows');

      return (await server.activity())[0].userId;
    };

    expect(await callerOf(await connect(page, () => signIn(page, first)))).toBe(first.user.id);

    const call = await connect(page, async () => {
      await see(page, first.user.email);
      await press(page, 'Use another account');
      await signIn(page, second);
      await see(page, second.user.email);
    });
    expect(await callerOf(call)).toBe(second.user.id);
  });

  test.each(['light', 'dark'])('the consent page passes axe in the %s theme', async (colorScheme) => {
    const server = await startServer();
    const { client, person } = await meet(server);
    await client.register();
    const page = await pageOf(server, person, client.authorizationUrl().replace(server.url, ''), {
      colorScheme,
    });
    await see(page, 'Connect Helper?');

    await page.evaluate(axe.source);
    expect((await page.evaluate('axe.run()')).violations).toEqual([]);
  });

  test("another origin's page can use /mcp and OAuth with a token, and nothing with a cookie", async () => {
    const server = await startServer();
    const { client, person, session } = await meet(server);
    const { tokens } = await client.connect(session);
    const site = await listenOnLoopback((_request, response) => response.end('An assistant'));
    const page = await pageOf(server, person, '/health');
    await page.goto(site.url.replace('127.0.0.1', 'localhost'));

    const ask = (path: string, init = {}) =>
      page.evaluate(
        ([url, given]) =>
          fetch(url, given).then(
            ({ status, headers }) => `${status} ${headers.get('www-authenticate') ?? ''}`.trim(),
            () => 'blocked',
          ),
        [server.url + path, init],
      );
    const post = (body: object, headers = {}) => ({
      method: 'POST',
      body: JSON.stringify(body),
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
    });
    const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
    const refresh = `grant_type=refresh_token&client_id=${client.id}&refresh_token=${tokens.refresh_token}`;
    const form = { 'content-type': 'application/x-www-form-urlencoded' };

    expect(await ask('/mcp', post(list))).toMatch(/^401 Bearer resource_metadata/);
    expect(await ask('/mcp', post(list, { authorization: `Bearer ${tokens.access_token}` }))).toBe('200');
    expect(
      await ask('/.well-known/oauth-authorization-server', { headers: { 'mcp-protocol-version': '1' } }),
    ).toBe('200');
    expect(await ask('/oauth/register', post({ redirect_uris: ['https://assistant.example/back'] }))).toBe(
      '201',
    );
    expect(await ask('/oauth/token', { method: 'POST', body: refresh, headers: form })).toBe('200');
    expect(await ask('/mcp', { ...post(list), credentials: 'include' })).toBe('blocked');
    expect(await ask('/api/me', { credentials: 'include' })).toBe('blocked');
  });
});
