import { hash, randomBytes } from 'node:crypto';
import { issueToken } from '../../src/access/tokens.ts';
import { httpClient } from '../support/clients.ts';

export const CALLBACK = 'http://localhost/callback';
export const ALL_SCOPES = ['mcp:read', 'mcp:action', 'mcp:write'];

export async function sessionOf(core, { user }): Promise<string> {
  const { secret } = await core.store.transaction((transaction) =>
    issueToken(transaction, { userId: user.id, kind: 'session' }, core.now()),
  );

  return secret;
}

/** Keeps cookies and follows no redirect. `route` maps a public address to the one that is really called. */
export function cookieJar(session?: string, route = (address: string) => address) {
  const cookies = new Map(session ? [['countersign_session', session]] : []);

  return async (address: string, body?: object, headers = { 'x-countersign-request': '1' }) => {
    const response = await fetch(route(address), {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      redirect: 'manual',
      headers: { cookie: [...cookies].map((pair) => pair.join('=')).join('; '), ...headers },
    });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(';')[0].split('='));

    return response;
  };
}

/** What the consent page does, from the authorization URL to the address that the browser is sent back to. */
export async function consent(visit, authorizationUrl: string, scopes = ALL_SCOPES) {
  const page = (await visit(authorizationUrl)).headers.get('location');
  const asked = await (await visit(`${page}/request`)).json();
  const { next } = await (await visit(`${page}/request`, { scopes })).json();

  return { asked, returned: new URL((await visit(next)).headers.get('location')) };
}

/** An OAuth client written out by hand, so that a test can vary each parameter. */
export function oauthClient(url: string, route = (address: string) => address) {
  const verifier = randomBytes(32).toString('base64url');
  const given = (parameters) =>
    new URLSearchParams(Object.entries(parameters).filter(([, each]) => each !== undefined));
  const post = (path: string, body, headers?) => httpClient(() => '').post(route(url + path), body, headers);
  const form = (path: string, parameters) =>
    post(path, given({ client_id: client.id, ...parameters }).toString(), {
      'content-type': 'application/x-www-form-urlencoded',
    });

  const client = {
    id: undefined,
    async register(metadata = {}) {
      const defaults = {
        client_name: 'Helper',
        redirect_uris: [CALLBACK],
        token_endpoint_auth_method: 'none',
      };
      const answer = await post('/oauth/register', { ...defaults, ...metadata });
      client.id = answer.body.client_id;

      return answer;
    },
    authorizationUrl: (parameters = {}) =>
      `${url}/oauth/authorize?${given({
        client_id: client.id,
        response_type: 'code',
        redirect_uri: CALLBACK,
        code_challenge: hash('sha256', verifier, 'base64url'),
        code_challenge_method: 'S256',
        state: 'some state',
        ...parameters,
      })}`,
    redeem: (returned: URL, parameters = {}) =>
      form('/oauth/token', {
        grant_type: 'authorization_code',
        code: returned.searchParams.get('code'),
        code_verifier: verifier,
        ...parameters,
      }),
    refresh: ({ refresh_token }, parameters = {}) =>
      form('/oauth/token', { grant_type: 'refresh_token', refresh_token, ...parameters }),
    revoke: (token: string) => form('/oauth/revoke', { token }),
    /** Registers if need be, and goes through to the tokens. */
    async connect(session: string, { parameters = {}, scopes = ALL_SCOPES, atRedeem = {} } = {}) {
      if (!client.id) await client.register();
      const { asked, returned } = await consent(
        cookieJar(session, route),
        client.authorizationUrl(parameters),
        scopes,
      );

      return { asked, returned, tokens: (await client.redeem(returned, atRedeem)).body };
    },
    callTool: ({ access_token }, name = 'listWorkflows', input = {}) =>
      post(
        '/mcp',
        { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } },
        { authorization: `Bearer ${access_token}`, accept: 'application/json, text/event-stream' },
      ),
    statusWith: async (tokens) => (await client.callTool(tokens)).status,
  };

  return client;
}

/** A signed-in person and a client that is not registered yet. */
export async function meet(server) {
  const person = await server.person();

  return { person, session: await sessionOf(server.core, person), client: oauthClient(server.url) };
}
