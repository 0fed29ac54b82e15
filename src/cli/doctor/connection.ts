import { basePathOf, LOOPBACK_NAMES, RESOURCE_METADATA_PATH } from '../../doors/oauth/addresses.ts';
import { CountersignError } from '../../errors.ts';

const TIMEOUT_MS = 10_000;

interface Answer {
  status: number;
  headers: Headers;
  /** Empty unless the body is a JSON object. */
  json: Record<string, unknown>;
}

function fault(message: string, cause?: unknown): CountersignError {
  return new CountersignError('unprocessable', message, { cause });
}

/** Redirects are not followed, and no address that a server names is visited. */
async function ask(url: string, init: RequestInit = {}): Promise<Answer> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { ...init, redirect: 'manual', signal }).catch((cause: unknown) => {
    throw fault(
      `Nothing answers at ${url}. Start \`countersign serve\`, or correct \`url\` in countersign.yaml or --url.`,
      cause,
    );
  });

  return {
    status: response.status,
    headers: response.headers,
    json: Object(await response.json().catch(() => {})),
  };
}

function ping(url: string, headers: Record<string, string> = {}): Promise<Answer> {
  return ask(`${url}/mcp`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
  });
}

export async function checkReachable(url: string): Promise<string> {
  const { status, headers, json } = await ask(`${url}/health`);
  const location = headers.get('location');

  if (json.state === 'running') return `Countersign answers at ${url}`;
  if (json.state === 'draining') throw fault('The server is shutting down.');
  if (location) {
    throw fault(
      `${url}/health redirects to ${location}. Use the final address as \`url\`, and let no sign-in page stand in front of it.`,
    );
  }
  if (status >= 500) throw fault(`A proxy at ${url} answers ${status}: it cannot reach Countersign.`);

  throw fault(
    `What answers at ${url} is not Countersign (HTTP ${status} on /health). Check \`url\`, and its path.`,
  );
}

export async function checkChallenge(url: string): Promise<string> {
  const { status, headers } = await ping(url);
  const announced = /resource_metadata="([^"]*)"/.exec(headers.get('www-authenticate') ?? '')?.[1];
  const remedy = `Set \`url: ${url}\` in countersign.yaml and restart`;

  if (status === 403)
    throw fault(`\`url\` is wrong: the server refuses the host name it is asked under. ${remedy}.`);
  if (status !== 401)
    throw fault(`${url}/mcp answers ${status} without a token, where 401 starts the sign-in.`);
  if (!announced)
    throw fault('The 401 has no challenge: a proxy removes or renames the WWW-Authenticate header.');
  if (announced !== url + RESOURCE_METADATA_PATH) {
    const own = announced.replace(RESOURCE_METADATA_PATH, '');

    throw fault(
      `\`url\` is wrong: the server calls itself ${own}, but was reached at ${url}. ${remedy}, or give assistants ${own}/mcp.`,
    );
  }

  const { protocol, hostname } = new URL(url);
  if (protocol === 'http:' && !LOOPBACK_NAMES.includes(hostname)) {
    throw fault('`url` is plain http. Assistants sign in only over https, except on localhost.');
  }

  return `${url}/mcp asks for a sign-in, under its own address`;
}

export async function checkMetadata(url: string): Promise<string> {
  const remedy = 'Let the proxy or the host application pass /.well-known/ on to Countersign.';
  const resource = await ask(url + RESOURCE_METADATA_PATH);
  if (resource.json.resource !== `${url}/mcp`) {
    throw fault(`${url + RESOURCE_METADATA_PATH} is not served (HTTP ${resource.status}). ${remedy}`);
  }

  const preferred = `${new URL(url).origin}/.well-known/oauth-authorization-server${basePathOf(url)}`;
  const issuers = [resource.json.authorization_servers].flat();

  for (const address of [preferred, `${url}/.well-known/openid-configuration`]) {
    const { issuer } = (await ask(address)).json;
    if (issuer !== undefined && issuers.includes(issuer)) return `OAuth is described at ${address}`;
  }

  throw fault(`${preferred} is not served. ${remedy}`);
}

/** The challenge says `invalid_token` only if a token arrived, so a made-up one is enough to tell. */
export async function checkAuthorizationHeader(url: string): Promise<string> {
  const { headers } = await ping(url, { authorization: 'Bearer countersign-doctor' });
  if (headers.get('www-authenticate')?.includes('error="invalid_token"')) return 'tokens reach the server';

  throw fault(
    'A proxy strips the Authorization header, so every token is refused. Make it pass that header on.',
  );
}
