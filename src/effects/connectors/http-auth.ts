import { z } from 'zod';
import { basicCredentials, clientCredentials } from '../../access/basic-credentials.ts';
import type { HttpConnector } from '../../config/connector-settings.ts';
import type { Parts } from '../../core.ts';
import type { Setback } from '../outcome.ts';
import { retryAfterMs } from '../retry-after.ts';
import { readBody } from './http-response.ts';
import { failureByStatus } from './http-status.ts';

/** A token is given up this long before it expires, or halfway if that is later. */
const MARGIN_MS = 30_000;

type Auth = NonNullable<HttpConnector['auth']>;
type Client = Extract<Auth, { type: 'oauth2' }>;
type Asker = Parts<'settings' | 'now'>;

interface Token {
  header: string;
  usableUntil: number;
}

/** Its message completes "The connector …", and holds no credential. */
export class NoToken extends Error {
  constructor(
    why: string,
    readonly setback: Setback = {},
  ) {
    super(`got no token: its auth.tokenUrl ${why}`);
  }
}

const granted = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(Number.POSITIVE_INFINITY),
});
/** Only the codes of RFC 6749 §5.2 are repeated: any other text might quote the secret. */
const refused = z.object({
  error: z.enum([
    'invalid_request',
    'invalid_client',
    'invalid_grant',
    'invalid_scope',
    'unauthorized_client',
    'unsupported_grant_type',
  ]),
});

/** In this process's memory alone. Calls that come together share one request. */
const tokens = new WeakMap<Client, Promise<Token>>();

function tokenRequestOf({ clientId, clientSecret, scope, audience, credentialsIn }: Client): RequestInit {
  const isInBody = credentialsIn === 'body';

  return {
    method: 'POST',
    redirect: 'manual',
    headers: {
      accept: 'application/json',
      ...(!isInBody && { authorization: clientCredentials(clientId, clientSecret) }),
    },
    body: new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope && { scope: [scope].flat().join(' ') }),
      ...(audience && { audience }),
      ...(isInBody && { client_id: clientId, client_secret: clientSecret }),
    }),
  };
}

async function fetchToken({ settings, now }: Asker, client: Client): Promise<Token> {
  const askedAt = now();
  const signal = AbortSignal.timeout(settings.limits.callSeconds * 1000);
  const response = await fetch(client.tokenUrl, { ...tokenRequestOf(client), signal });
  const body = await readBody(response);

  if (!response.ok) {
    const code = refused.safeParse(body).data?.error;

    throw new NoToken(`answered ${response.status}${code ? ` (${code})` : ''}`, {
      isFinal: failureByStatus(response.status, true, '').isFinal,
      retryAfterMs: retryAfterMs(response, now()),
    });
  }

  const { data } = granted.safeParse(body);
  if (!data) throw new NoToken('answered without an access_token', { isFinal: true });

  const lifeMs = data.expires_in * 1000;

  return {
    header: `Bearer ${data.access_token}`,
    usableUntil: askedAt + Math.max(lifeMs - MARGIN_MS, lifeMs / 2),
  };
}

function renew(core: Asker, client: Client): Promise<Token> {
  const fetching = fetchToken(core, client).catch((error: unknown) => {
    tokens.delete(client);

    throw error instanceof NoToken ? error : new NoToken('could not be reached');
  });
  tokens.set(client, fetching);

  return fetching;
}

/** The `Authorization` header. `stale` is one that the service has refused. Throws `NoToken`. */
export async function authorizationOf(core: Asker, auth: Auth, stale?: string): Promise<string> {
  if (auth.type === 'basic') return basicCredentials(auth.user, auth.password);

  const kept = tokens.get(auth);
  const token = kept && (await kept);
  if (token && token.header !== stale && core.now() < token.usableUntil) return token.header;

  const newer = tokens.get(auth);

  return (await (newer && newer !== kept ? newer : renew(core, auth))).header;
}
