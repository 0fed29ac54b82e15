import { describe, expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { breakLog } from '../support/stores.ts';
import { ALL_SCOPES, consent, cookieJar, meet, oauthClient, sessionOf } from './flow.ts';

const returnedBy = async (address: string) =>
  new URL((await cookieJar()(address)).headers.get('location')).searchParams;

describe('discovery', () => {
  test('a 401 leads to the metadata, and says whether a token came', async () => {
    const { url, anonymous } = await startServer();
    const challengeWith = async (headers) =>
      (await anonymous.post('/mcp', {}, headers)).headers.get('www-authenticate');
    const address = `${url}/.well-known/oauth-protected-resource/mcp`;

    expect(await challengeWith({})).toBe(
      `Bearer resource_metadata="${address}", scope="${ALL_SCOPES.join(' ')} mcp:draft"`,
    );
    expect(await challengeWith({ authorization: `Bearer ${'x'.repeat(43)}` })).toContain(
      'error="invalid_token"',
    );
    expect((await anonymous.get(address)).body).toMatchObject({
      resource: `${url}/mcp`,
      authorization_servers: [url],
    });

    const { body } = await anonymous.get('/.well-known/oauth-authorization-server');
    expect(body).toMatchObject({ issuer: url, code_challenge_methods_supported: ['S256'] });
    expect((await anonymous.get(body.jwks_uri)).body.keys[0]).not.toHaveProperty('d');
  });
});

describe('an authorization request', () => {
  test('works however the resource is spelled, and not for another server', async () => {
    const server = await startServer();
    const { client, session } = await meet(server);
    const spellings = [`${server.url}/mcp/`, server.url, `${server.url}/`, undefined, `${server.url}/mcp`];

    for (const [index, resource] of spellings.entries()) {
      const atRedeem = { resource: spellings.at(index - 1) };
      const { tokens } = await client.connect(session, { parameters: { resource }, atRedeem });
      expect(await client.statusWith(tokens), resource).toBe(200);
    }

    const foreign = { resource: 'https://elsewhere.example/mcp' };
    expect((await returnedBy(client.authorizationUrl(foreign))).get('error')).toBe('invalid_target');
    expect((await client.connect(session, { atRedeem: foreign })).tokens.error).toBe('invalid_target');
  });

  test('gets the default scopes when it names none of ours, and otherwise those it names', async () => {
    const { client, session } = await meet(await startServer());

    for (const scope of [undefined, '', 'openid email profile offline_access']) {
      const { asked, tokens } = await client.connect(session, {
        parameters: { scope, nonce: 'n', prompt: 'consent' },
      });
      expect(asked.scopes).toEqual(ALL_SCOPES);
      expect(tokens).toMatchObject({ scope: ALL_SCOPES.join(' '), refresh_token: expect.any(String) });
    }

    const narrow = await client.connect(session, { parameters: { scope: 'openid mcp:read' } });
    expect(narrow.tokens.scope).toBe('mcp:read');
  });

  test('may use any loopback port, but no other path', async () => {
    const { client, session } = await meet(await startServer());
    const redirect_uri = 'http://localhost:51777/callback';
    const { asked, returned, tokens } = await client.connect(session, {
      parameters: { redirect_uri },
      atRedeem: { redirect_uri },
    });

    expect(asked).toMatchObject({
      assistant: 'Helper',
      destination: 'localhost:51777',
      isOnThisDevice: true,
    });
    expect([returned.port, returned.searchParams.get('state')]).toEqual(['51777', 'some state']);
    expect(await client.statusWith(tokens)).toBe(200);

    const refused = await cookieJar()(
      client.authorizationUrl({ redirect_uri: 'http://localhost:51777/other' }),
    );
    expect([refused.status, await refused.text()]).toEqual([
      400,
      expect.stringContaining('invalid_redirect_uri'),
    ]);
  });

  test('needs PKCE with S256 and the right verifier, and its code works once', async () => {
    const { client, session } = await meet(await startServer());
    await client.register();

    for (const weak of [
      { code_challenge: undefined, code_challenge_method: undefined },
      { code_challenge_method: 'plain' },
    ]) {
      expect((await returnedBy(client.authorizationUrl(weak))).get('error')).toBe('invalid_request');
    }

    const { returned } = await consent(cookieJar(session), client.authorizationUrl());
    expect((await client.redeem(returned, { code_verifier: 'x'.repeat(43) })).body.error).toBe(
      'invalid_grant',
    );

    const { body: tokens } = await client.redeem(returned);
    expect(await client.statusWith(tokens)).toBe(200);
    expect((await client.redeem(returned)).body.error).toBe('invalid_grant');
    expect(await client.statusWith(tokens)).toBe(401);
  });
});

describe('consent', () => {
  async function waiting() {
    const server = await startServer();
    const { client, session, person } = await meet(server);
    const visit = cookieJar(session);
    await client.register();
    const address = `${(await visit(client.authorizationUrl())).headers.get('location')}/request`;
    const connections = () => server.inStore("select id from tokens where kind = 'assistant'");

    return { server, client, person, visit, address, connections };
  }

  test('declining tells the client, and connects nothing', async () => {
    const { client, visit, connections } = await waiting();
    const { returned } = await consent(visit, client.authorizationUrl(), []);

    expect(returned.searchParams.get('error')).toBe('access_denied');
    expect(await connections()).toEqual([]);
  });

  test('is given once, with a session, from our own page, in the browser that began it', async () => {
    const { server, person, visit, address, connections } = await waiting();
    const answer = { scopes: ALL_SCOPES };

    expect((await person.post(address, answer)).status).toBe(401);
    expect((await cookieJar(await sessionOf(server.core, person))(address, answer)).status).toBe(404);
    expect((await visit(address, answer, {})).status).toBe(403);
    expect((await visit(address, { scopes: ['admin'] })).status).toBe(400);
    expect(await connections()).toEqual([]);

    const both = await Promise.all([visit(address, answer), visit(address, answer)]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);
    expect(await connections()).toHaveLength(1);
  });

  test('is logged, and does not happen if it cannot be', async () => {
    const { server, person, visit, address, connections } = await waiting();
    const mend = await breakLog(server, 'rejects');

    expect((await visit(address, { scopes: ALL_SCOPES })).status).toBe(503);
    expect(await connections()).toEqual([]);

    await mend();
    expect((await visit(address, { scopes: ['mcp:read'] })).status).toBe(200);
    expect((await server.activity())[0]).toMatchObject({
      userId: person.user.id,
      label: expect.stringMatching(
        /^connected the assistant "Helper" at localhost as token \d+, with mcp:read$/,
      ),
    });
  });

  test('without direct writes, a write is an HTTP 403 that names the scopes to ask for', async () => {
    const server = await startServer();
    const client = oauthClient(server.url);
    const { tokens } = await client.connect(await sessionOf(server.core, server.admin), {
      scopes: ['mcp:read'],
    });
    const { body: refreshed } = await client.refresh(tokens, { scope: ALL_SCOPES.join(' ') });
    const refused = await client.callTool(refreshed, 'delete', {
      collectionName: 'vouchers',
      recordIds: ['7'],
    });

    expect([refreshed.scope, refused.status]).toEqual(['mcp:read', 403]);
    expect(refused.headers.get('www-authenticate')).toMatch(
      /error="insufficient_scope".*scope="mcp:read mcp:write"/,
    );
    expect((await server.activity())[0]).toMatchObject({
      action: 'delete',
      status: 'failed',
      client: 'Helper',
    });
    expect(server.shop.prepare('select * from vouchers').all()).toHaveLength(2);
  });
});
