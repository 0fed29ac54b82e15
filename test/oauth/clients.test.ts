import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { OAUTH_CHORE } from '../../src/doors/oauth/sweep.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { CALLBACK, cookieJar, meet, oauthClient } from './flow.ts';

const CURSOR = 'cursor://anysphere.cursor-mcp/oauth/callback';
const DAY_MS = 86_400_000;

describe('registration', () => {
  test("takes an app's scheme beside a loopback address, and refuses unsafe ones", async () => {
    const { client, session } = await meet(await startServer());

    for (const uri of ['javascript:alert(1)', 'data:text/html,x', 'http://assistant.example/callback', 7]) {
      expect((await client.register({ redirect_uris: [uri] })).status, String(uri)).toBe(400);
    }

    await client.register({
      redirect_uris: [CURSOR, CALLBACK],
      client_name: ' Cur\0sor\n\u202e',
      scope: 'openid profile',
      grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
    });
    const { asked, tokens } = await client.connect(session, { parameters: { redirect_uri: CURSOR } });

    expect(asked).toMatchObject({ assistant: 'Cur sor', destination: 'cursor://anysphere.cursor-mcp' });
    expect(await client.statusWith(tokens)).toBe(200);
  });

  test('a client secret is checked, and neither it nor any token is stored', async () => {
    const server = await startServer();
    const { client, session } = await meet(server);
    const { client_secret } = (await client.register({ token_endpoint_auth_method: 'client_secret_post' }))
      .body;
    const { returned, tokens } = await client.connect(session, { atRedeem: { client_secret } });
    const stored = JSON.stringify(await server.inStore('select * from oauth_artifacts'));

    expect((await client.refresh(tokens, { client_secret: 'wrong' })).body.error).toBe('invalid_client');
    expect((await client.refresh(tokens, { client_secret })).status).toBe(200);
    for (const secret of [
      client_secret,
      tokens.access_token,
      tokens.refresh_token,
      returned.searchParams.get('code'),
    ]) {
      expect(stored).not.toContain(secret);
    }
  });

  test('is limited in size and rate, and swept if nobody connects through it', async () => {
    const server = await startServer();
    const { client, session } = await meet(server);
    const unused = oauthClient(server.url);
    const clients = () => server.inStore("select hash from oauth_artifacts where model = 'Client'");
    await client.connect(session);

    expect((await unused.register({ client_name: 'x'.repeat(20_000) })).status).toBe(413);
    await Promise.all(Array.from({ length: 99 }, () => unused.register()));
    const refused = await unused.register();
    expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
    expect(await clients()).toHaveLength(100);

    server.advanceClock(30 * DAY_MS);
    await OAUTH_CHORE.perform(server.core);
    expect(await clients()).toHaveLength(1);
    expect(await client.statusWith((await client.connect(session)).tokens)).toBe(200);
  });
});

describe('allowedOAuthClients', () => {
  const mcp = { allowedOAuthClients: ['Assistant.Example'] };

  test('admits only http(s) on a listed domain or beneath it, and keeps the list to itself', async () => {
    const { client } = await meet(await startServer({ settings: { mcp } }));
    const listed = 'https://assistant.example/back';

    expect(
      (await client.register({ redirect_uris: [listed, 'https://eu.assistant.example/back'] })).status,
    ).toBe(201);
    for (const uri of [
      'https://notassistant.example/back',
      'https://assistant.example.other.example/back',
      'https://assistant.example@other.example/back',
      'app://assistant.example/back',
      CALLBACK,
    ]) {
      const { body, text } = await client.register({ redirect_uris: [listed, uri] });
      expect(body.error, uri).toBe('invalid_client');
      expect(text).not.toMatch(/assistant\.example/i);
    }
  });

  test('binds a client that registered before the list was set', async () => {
    const server = await startServer();
    const { client, session } = await meet(server);
    const { tokens } = await client.connect(session);
    server.writeSettings({ mcp });
    await server.restart();

    expect((await client.refresh(tokens)).body.error).toBe('invalid_client');
    expect(await (await cookieJar()(client.authorizationUrl())).text()).toContain('invalid_client');
  });
});

describe('a client metadata document', () => {
  const ID = 'https://assistant.example/client.json';
  const DOCUMENT = {
    client_id: ID,
    client_name: 'Published',
    redirect_uris: [CALLBACK],
    token_endpoint_auth_method: 'private_key_jwt',
    token_endpoint_auth_methods_supported: ['private_key_jwt', 'none'],
    token_endpoint_auth_signing_alg: 'RS256',
    jwks_uri: 'https://assistant.example/jwks.json',
  };

  /** Nothing leaves this machine: every https fetch is answered by `serve`. */
  async function publish(settings = {}, serve = async (_fetch, _options) => Response.json(DOCUMENT)) {
    const met = await meet(await startServer({ settings }));
    const realFetch = fetch;
    const served = vi.fn(serve);
    vi.stubGlobal('fetch', (url, options) =>
      String(url).startsWith('https:') ? served(realFetch, options) : realFetch(url, options),
    );
    onTestFinished(() => void vi.unstubAllGlobals());
    met.client.id = ID;

    const refusal = async () => (await cookieJar()(met.client.authorizationUrl())).text();

    return { ...met, served, refusal };
  }

  test('stands in for registration, with an authentication method that both sides have', async () => {
    const { client, session } = await publish();
    const { asked, tokens } = await client.connect(session);

    expect(asked).toMatchObject({ assistant: 'Published', publisher: 'assistant.example' });
    expect(await client.statusWith((await client.refresh(tokens)).body)).toBe(200);
  });

  test('is bound by allowedOAuthClients', async () => {
    const { refusal } = await publish({ mcp: { allowedOAuthClients: ['assistant.example'] } });

    expect(await refusal()).toContain('invalid_client');
  });

  test('is not fetched when switched off', async () => {
    const { refusal, served } = await publish({ mcp: { clientMetadataDocuments: false } });

    expect(await refusal()).toContain('invalid_client');
    expect(served).not.toHaveBeenCalled();
  });

  test('is not taken from a private address', async () => {
    const mock = await listenOnLoopback((_request, response) => response.end(JSON.stringify(DOCUMENT)));
    const { refusal, served } = await publish({}, (realFetch, options) => realFetch(mock.url, options));

    expect(await refusal()).toContain('invalid_client');
    expect(served.mock.settledResults[0].value.cause.message).toContain('special-use IP address');
  });

  test('is fetched at most 60 times a minute for one address', async () => {
    const { client, served } = await publish({}, async () => new Response(null, { status: 404 }));

    for (let attempt = 0; attempt < 62; attempt++) await client.refresh({ refresh_token: 'unknown' });
    expect(served).toHaveBeenCalledTimes(60);
  });
});
