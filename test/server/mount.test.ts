import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { discoverAuthorizationServerMetadata } from '@modelcontextprotocol/client';
import { discoverAuthorizationServerMetadata as discoverAsOlderClient } from '@modelcontextprotocol/sdk/client/auth.js';
import express from 'express';
import fastify from 'fastify';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createCountersign } from '../../src/index.ts';
import { cookieJar, oauthClient } from '../oauth/flow.ts';
import { httpClient, mcpClient, overHttp } from '../support/clients.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { createProject } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

const log = pino({ level: 'silent' });
const hostAnswer = (_request, response) => response.send('host');

/** Each answers "host" to whatever Countersign leaves alone. */
const HOSTS = {
  express: async (handler) => express().use(handler).use(hostAnswer),
  'express after its body parsers': async (handler) =>
    express().use(express.json(), express.urlencoded(), handler, hostAnswer),
  'express at a mount path': async (handler) => express().use('/flows', handler).use(hostAnswer),
  async fastify(handler) {
    const app = fastify().setNotFoundHandler(hostAnswer);
    app.addHook('onRequest', (request, reply, next) => handler(request.raw, reply.raw, next));
    await app.ready();

    return app.routing;
  },
};

/** Creates the first admin, and returns their session and a client with their `api` token. */
async function firstAdmin(url: string, link: string) {
  const visit = cookieJar();
  const profile = { email: 'admin@example.com', role: 'admin', team: 'operations' };
  const redeemed = await visit(`${url}/api/links/redeem`, {
    secret: link.split('#')[1],
    password: 'a sample passphrase',
    profile,
  });
  expect(redeemed.status, await redeemed.text()).toBe(200);
  const { secret } = await (await visit(`${url}/api/tokens`, { kind: 'api' })).json();

  return {
    session: /=([^;]+)/.exec(redeemed.headers.get('set-cookie'))[1],
    api: httpClient(() => url, secret),
  };
}

async function assistantOf(url: string, session: string) {
  const { tokens } = await oauthClient(url).connect(session);
  const assistant = await mcpClient(overHttp(url, tokens.access_token));
  onTestFinished(() => assistant.client.close());

  return assistant;
}

async function runFirstWorkflow({ call }) {
  const [{ workflowId }] = await call('listWorkflows');
  const { runId } = await call('triggerWorkflow', { workflowId, recordId: '1' });

  return call('getWorkflowRun', { runId, waitSeconds: 20 });
}

async function mountIn(host: string) {
  const project = createProject({ workflows: { visit: flow([VISIT]) } });
  const site = await listenOnLoopback((request, response) => listener(request, response));
  const countersign = createCountersign({
    dir: project.dir,
    basePath: '/flows/',
    url: site.url,
    env: {},
    log,
  });
  const listener = await HOSTS[host](countersign.handler);
  onTestFinished(countersign.stop);

  const { url, firstAdminLink } = await countersign.start();
  const admin = await firstAdmin(url, firstAdminLink);

  return {
    countersign,
    url,
    ...admin,
    site: httpClient(() => site.url),
    assistant: await assistantOf(url, admin.session),
  };
}

describe.each(Object.keys(HOSTS))('mounted in %s', (host) => {
  test('everything works beneath the base path, and the rest stays with the host', async () => {
    const { countersign, url, api, site, assistant } = await mountIn(host);

    expect(await runFirstWorkflow(assistant)).toMatchObject({
      runState: 'finished',
      summary: { url: `${url}/runs/1` },
    });
    expect((await site.get('/flows/runs/1')).text).toContain('<base href="/flows/">');

    const [{ webhookUrl }] = (await api.get('/api/workflows')).body.items;
    expect((await api.post(webhookUrl, { record_id: '2' })).status).toBe(202);

    const { uploadUrl } = await assistant.call('requestActionFileUpload', {
      filename: 'a.txt',
      mimeType: 'text/plain',
    });
    expect((await site.send('PUT', uploadUrl, 'sample', { 'content-type': 'text/plain' })).body.size).toBe(6);

    for (const path of ['/', '/health', '/mcp', '/flowsheet', '/.well-known/oauth-authorization-server']) {
      expect((await site.get(path)).text, path).toBe('host');
    }

    await countersign.stop();
    expect((await site.get('/flows/health')).status).toBe(503);
    expect((await site.get('/')).text).toBe('host');
  });
});

test('metadata is served outside the base path, and a file that the host has parsed is refused', async () => {
  const { url, site, assistant } = await mountIn('express after its body parsers');
  const { uploadUrl } = await assistant.call('requestActionFileUpload', {
    filename: 'a.json',
    mimeType: 'application/json',
  });

  expect((await site.get('/.well-known/oauth-authorization-server/flows')).body.issuer).toBe(url);
  expect((await site.get('/.well-known/oauth-protected-resource/flows/mcp')).body.resource).toBe(
    `${url}/mcp`,
  );
  expect((await site.send('PUT', uploadUrl, '{ "a": 1.0 }')).text).toContain('before its body parsers');
});

test('at a mount path, both official clients find the metadata beneath the base path', async () => {
  const app = express();
  const site = await listenOnLoopback(app);
  const countersign = createCountersign({ dir: createProject().dir, url: site.url, env: {}, log });
  app.use('/countersign', countersign.handler);
  onTestFinished(countersign.stop);
  const { url } = await countersign.start();

  for (const discover of [discoverAuthorizationServerMetadata, discoverAsOlderClient]) {
    expect((await discover(url)).registration_endpoint).toBe(`${url}/oauth/register`);
  }
});

test('an address that is missing or does not fit the base path stops the start', async () => {
  const { dir, writeSettings } = createProject();
  const start = () => createCountersign({ dir, env: {}, log }).start();

  await expect(start()).rejects.toThrow('needs its public address');
  writeSettings({ url: 'https://example.com' });
  await expect(start()).rejects.toThrow('it must be https://example.com/countersign');
  expect(() => createCountersign({ basePath: '/a?b' })).toThrow('basePath must be a plain path');
});

test('the example runs a workflow for an assistant, and ends on SIGTERM', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-example-'));
  cpSync('examples/mounted', dir, {
    recursive: true,
    filter: (path) => !/shop\.db|\.countersign/.test(path),
  });
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(resolve('.'), join(dir, 'node_modules/countersign'));
  for (const name of ['express', 'better-sqlite3'])
    symlinkSync(resolve('node_modules', name), join(dir, 'node_modules', name));

  const child = spawn(process.execPath, [join(dir, 'server.mjs')], { env: { PORT: '0' } });
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
    rmSync(dir, { recursive: true });
  });

  const link = /http\S+/.exec(String(await once(child.stdout, 'data')))[0];
  const url = `${new URL(link).origin}/flows`;
  const { session } = await firstAdmin(url, link);
  expect((await runFirstWorkflow(await assistantOf(url, session))).runState).toBe('finished');

  child.kill('SIGTERM');
  expect(await ended).toEqual([0, null]);
});
