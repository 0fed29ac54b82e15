import { generateKeyPairSync, sign } from 'node:crypto';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { listenOnLoopback } from './loopback.ts';
import { startServer } from './server.ts';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
const KEY = newKey();
const CLIENT = { clientId: 'countersign', clientSecret: 'a sample client secret' };
const LOGIN_PAGE =
  '<form method="post"><label>Account <input name="account"></label><button>Log in</button></form>';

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
 * provider issue ID tokens with other claims or another key.
 */
export async function startWithProvider({ signIn = {}, ...options } = {}) {
  let handle;
  let alteration;
  const accounts = {};
  const { url: issuer, close } = await listenOnLoopback((request, response) => handle(request, response));
  const settings = {
    ...options.settings,
    signIn: { oidc: { issuer, ...CLIENT, groups: GROUPS }, ...signIn },
  };
  const server = await startServer({ ...options, settings });

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        redirect_uris: [`${server.url}/sign-in/callback`],
      },
    ],
    jwks: { keys: [KEY.export({ format: 'jwk' })] },
    cookies: { keys: ['a sample cookie key'] },
    claims: { email: ['email', 'email_verified'], groups: ['groups'], profile: ['name'] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    async loadExistingGrant({ oidc }) {
      const grant = new provider.Grant({ accountId: oidc.session.accountId, clientId: CLIENT.clientId });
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
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    if (request.method === 'GET')
      return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);

    const accountId = new URLSearchParams(await text(request)).get('account');

    return provider.interactionFinished(request, response, { login: { accountId } });
  };

  function alter(change) {
    alteration = change;
  }

  return { server, accounts, alter, stopProvider: close };
}
