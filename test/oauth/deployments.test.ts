import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/serve.ts';
import { httpClient } from '../support/clients.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { cookieJar, oauthClient, sessionOf } from './flow.ts';
import { startProxy } from './proxy.ts';

const ORIGIN = 'https://flows.example.com';

test.each([
  ['keeps the host name', '', () => ({ host: 'flows.example.com' })],
  [
    'forwards the host name',
    '',
    () => ({ 'x-forwarded-host': 'flows.example.com', 'x-forwarded-proto': 'https' }),
  ],
  ['sends nothing, under a path', '/flows', () => ({})],
])('behind a TLS proxy that %s, every address is the public one', async (_, path, headers) => {
  const url = ORIGIN + path;
  const server = await startServer({ settings: { url, trustProxy: ['127.0.0.1'] } });
  const proxy = await startProxy(
    () => server.url,
    (request) => Object.assign(request.headers, headers()),
  );
  const route = (address: string) => {
    if (!address.startsWith(`${url}/`)) throw new Error(`${address} is not beneath the public address`);

    return address.replace(ORIGIN, proxy.url);
  };
  const client = oauthClient(url, route);
  const { returned, tokens } = await client.connect(await sessionOf(server.core, server.admin));
  const wellKnown = (name: string) => httpClient(() => proxy.url).get(`/.well-known/${name}`);

  expect(returned.searchParams.get('iss')).toBe(url);
  expect(await client.statusWith(tokens)).toBe(200);
  expect((await wellKnown(`oauth-authorization-server${path}`)).body.token_endpoint).toBe(
    `${url}/oauth/token`,
  );
  expect((await wellKnown(`oauth-protected-resource${path}/mcp`)).body.resource).toBe(`${url}/mcp`);

  const cookies = (await cookieJar(undefined, route)(client.authorizationUrl())).headers.getSetCookie();
  expect(cookies[0]).toContain(`path=${path}/consent/`);
  for (const cookie of cookies) expect(cookie).toContain('secure');
});

test('under a host name that is not its own, the server gives nothing away', async () => {
  const server = await startServer();
  const proxy = await startProxy(
    () => server.url,
    (request) => Object.assign(request.headers, { host: 'stranger.example' }),
  );
  const stranger = httpClient(() => proxy.url, server.admin.token);

  expect((await stranger.post('/mcp', {})).status).toBe(403);
  expect((await stranger.post('/oauth/register', {})).status).toBe(403);
  expect((await stranger.get('/.well-known/oauth-authorization-server')).status).toBe(403);
});

test.skipIf(!hasPostgres)('two replicas on PostgreSQL take turns through one flow', async () => {
  const server = await startServer({ settings: { url: ORIGIN, store: await createPostgresStore() } });
  const log = pino({ level: 'silent' });
  const other = await serve({ dir: server.dir, port: 0, host: '127.0.0.1', runtime: false, env: {}, log });
  onTestFinished(other.stop);

  const replicas = [server.url, `http://localhost:${other.port}`];
  const client = oauthClient(ORIGIN, (address) => address.replace(ORIGIN, replicas.reverse()[0]));
  const { tokens } = await client.connect(await sessionOf(server.core, server.admin));
  const refreshed = await Promise.all([client.refresh(tokens), client.refresh(tokens)]);
  const statuses = () => Promise.all(refreshed.map(({ body }) => client.statusWith(body)));
  expect(await statuses()).toEqual([200, 200]);

  const [connection] = (await server.admin.get('/api/tokens')).body.items;
  await server.admin.send('DELETE', `/api/tokens/${connection.id}`);
  expect(await statuses()).toEqual([401, 401]);
});
