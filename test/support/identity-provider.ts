import { generateKeyPairSync, sign } from 'node:crypto';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { listenOnLoopback } from './loopback.ts';
import { startServer } from './server.ts';
import { browserAt } from './visitor.ts';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
const KEY = newKey();
const CLIENT = { clientId: 'countersign', clientSecret: 'a sample client secret' };
const LOGIN_PAGE =
  '<form method="post"><label>Account <input name="account"></label><button>Log in</button></form>';

export const ANSWER = '/api/sign-in/provider/answer';

export const GROUPS = {
  it: { level: 'admin', role: 'admin', team: 'operations' },
  support: { level: 'user', role: 'support', team: 'operations' },
};

function resigned(idToken: string, { claims = {}, hasOtherKey = false }): string {
  const [header, payload] = idToken.split('.');
  const changed = { ...JSON.parse(Buffer.from(payload, 'base64url').toString()), ...claims };
  const signed = `${header}.${Buffer.from(JSON.stringify(changed)).toString('base64url')}`;

  return `${signed}.${sign('sha256', Buffer.from(signed), hasOtherKey ? newKey() : KEY).toString('base64url')}`;
}

/**
 * A server, and a real OpenID provider that it trusts. `accounts` holds each subject's claims, and `alter` makes the
 * provider issue ID tokens with other claims or another key. `intercept` sees each request first, and says whether it
 * has answered it.
 */
export async function startWithProvider({ signIn = {}, oidc = {}, refreshes = true, ...options } = {}) {
  let handle;
  let alteration;
  let interceptor;
  const client = { ...CLIENT, ...oidc };
  const accounts = {};
  const { url: issuer, close } = await listenOnLoopback((request, response) => handle(request, response));
  const settings = {
    ...options.settings,
    signIn: { oidc: { issuer, groups: GROUPS, ...client }, ...signIn },
  };
  const server = await startServer({ ...options, settings });

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: client.clientId,
        client_secret: client.clientSecret,
        grant_types: ['authorization_code', ...(refreshes ? ['refresh_token'] : [])],
        redirect_uris: [`${server.url}/sign-in/callback`],
      },
    ],
    jwks: { keys: [KEY.export({ format: 'jwk' })] },
    cookies: { keys: ['a sample cookie key'] },
    claims: {
      email: ['email', 'email_verified'],
      groups: ['groups'],
      profile: ['name'],
      roles: ['realm_access'],
    },
    rotateRefreshToken: true,
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, RefreshToken: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) =>
      accounts[sub] && { accountId: sub, claims: () => ({ sub, ...accounts[sub] }) },
    async loadExistingGrant({ oidc }) {
      const grant = new provider.Grant({ accountId: oidc.session.accountId, clientId: client.clientId });
      grant.addOIDCScope(oidc.params.scope);
      await grant.save();

      return grant;
    },
  });
  provider.use(async (context, next) => {
    await next();
    if (alteration && context.body?.id_token)
      context.body.id_token = resigned(context.body.id_token, alteration);
  });

  const serve = provider.callback();
  handle = async (request, response) => {
    if (await interceptor?.(request, response)) return undefined;
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    if ((await provider.interactionDetails(request, response)).prompt.name === 'consent')
      return provider.interactionFinished(request, response, { consent: {} });
    if (request.method === 'GET')
      return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);

    const accountId = new URLSearchParams(await text(request)).get('account');

    return provider.interactionFinished(request, response, { login: { accountId }, consent: {} });
  };

  function alter(change) {
    alteration = change;
  }

  function intercept(listener) {
    interceptor = listener;
  }

  return { server, accounts, alter, intercept, stopProvider: close };
}

/** Logs in at the provider, and returns the query with which it sends the browser back. */
export async function answerFor(browser, account: string): Promise<string> {
  const cookies = new Map();
  async function follow(address: URL, body?: URLSearchParams) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(address, {
      method: body ? 'POST' : 'GET',
      body,
      headers,
      redirect: 'manual',
    });
    for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);

    return new URL(response.headers.get('location'), address);
  }

  const loginPage = await follow(new URL((await browser.send('POST', '/api/sign-in/provider', {})).body.url));

  return (await follow(await follow(loginPage, new URLSearchParams({ account })))).search;
}

export async function signInAs(server, account: string) {
  const browser = browserAt(server.url);

  return { browser, ...(await browser.send('POST', ANSWER, { query: await answerFor(browser, account) })) };
}
