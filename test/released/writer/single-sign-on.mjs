import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { clientOf } from '../sample/client.mjs';

const OWN_PAGE = { 'x-countersign-request': '1' };
const PERSON = {
  sub: 'sample-subject',
  email: 'guest@example.com',
  email_verified: true,
  groups: ['support'],
};

function signedToken(claims, privateKey) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
  const content = `${encode({ alg: 'RS256' })}.${encode(claims)}`;

  return `${content}.${sign('sha256', Buffer.from(content), privateKey).toString('base64url')}`;
}

/** A stand-in for an OpenID provider that knows one sample person. Its codes are the nonces themselves. */
export async function startProvider() {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;

  const routes = {
    '/.well-known/openid-configuration': () => ({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
    }),
    '/keys': () => ({ keys: [publicKey.export({ format: 'jwk' })] }),
    '/token'(form) {
      const iat = Math.floor(Date.now() / 1000);
      const claims = {
        ...PERSON,
        iss: issuer,
        aud: 'countersign',
        iat,
        exp: iat + 600,
        nonce: form.get('code'),
      };

      return { token_type: 'Bearer', access_token: 'sample', id_token: signedToken(claims, privateKey) };
    },
  };
  server.on('request', async (request, response) => {
    const answer = routes[request.url](new URLSearchParams(await text(request)));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });

  return { issuer, close: () => server.close().closeAllConnections() };
}

function cookieOf({ headers }) {
  const pairs = headers.getSetCookie().map((line) => line.split(';')[0]);

  return pairs.filter((pair) => !pair.endsWith('=')).join('; ');
}

/** Gives the cookie of the new user's session. */
export async function signInThroughProvider(url) {
  const begun = await clientOf(url, OWN_PAGE).send('POST', '/api/sign-in/provider', {});
  const { searchParams } = new URL(begun.body.url);
  const query = new URLSearchParams({ state: searchParams.get('state'), code: searchParams.get('nonce') });

  const browser = clientOf(url, { ...OWN_PAGE, cookie: cookieOf(begun) });
  const finished = await browser.send('POST', '/api/sign-in/provider/answer', { query: query.toString() });
  if (finished.status !== 200) throw new Error(`The sign-in failed: ${JSON.stringify(finished.body)}`);

  return cookieOf(finished);
}
