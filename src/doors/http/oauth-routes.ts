import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Core, Parts } from '../../core.ts';
import { countHit, type Rate } from '../../store/rate-windows.ts';
import { basePathOf, ENDPOINTS, RESOURCE_METADATA_PATH } from '../oauth/addresses.ts';
import { resourceMetadata, serverMetadata } from '../oauth/metadata.ts';
import { authorizationParameters, tokenParameters } from '../oauth/parameters.ts';
import type { AuthorizationServer } from '../oauth/server.ts';
import { routeConsent } from './consent-routes.ts';
import { openToAnyOrigin } from './cors.ts';
import { translate } from './errors.ts';
import { replay } from './replay.ts';

const RESOURCE_PATHS = [RESOURCE_METADATA_PATH, '/.well-known/oauth-protected-resource'];
const SERVER_PATHS = ['/.well-known/oauth-authorization-server', '/.well-known/openid-configuration'];
const MAX_BODY_BYTES = 16 * 1024;

/** Anybody may call these two, and each call stores a row. */
const REGISTRATIONS: Rate = {
  name: 'oauth-register',
  limit: 100,
  windowMs: 3_600_000,
  what: 'registrations',
};
const AUTHORIZATIONS: Rate = {
  name: 'oauth-authorize',
  limit: 120,
  windowMs: 60_000,
  what: 'attempts to connect',
};

interface Rewritten {
  url?: string;
  body?: string;
}

async function assertWithinRate(
  core: Parts<'store' | 'now'>,
  rate: Rate,
  { ip }: FastifyRequest,
): Promise<void> {
  const refusal = await core.store.transaction((transaction) =>
    countHit(transaction, { ...rate, name: `${rate.name}:${ip}` }, core.now()),
  );

  if (refusal) throw refusal;
}

/** The library builds addresses and marks cookies secure by the request, so it is shown one that came to `url`. */
function asPublicRequest(core: Parts<'url'>, request: FastifyRequest, rewritten: Rewritten): IncomingMessage {
  const { url = request.url, body = String(request.body ?? '') } = rewritten;
  const { host, protocol } = new URL(core.url());
  const headers = {
    ...request.headers,
    'x-forwarded-for': request.ip,
    'x-forwarded-host': host,
    'x-forwarded-proto': protocol.slice(0, -1),
  };

  return Object.assign(replay(request.raw, Buffer.from(body), headers), {
    url,
    baseUrl: basePathOf(core.url()),
  });
}

function answerAsOAuth(scope: FastifyInstance, core: Parts<'log'>): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', { parseAs: 'string', bodyLimit: MAX_BODY_BYTES }, (_request, body, done) =>
    done(null, body),
  );

  scope.setErrorHandler((thrown, _request, reply) => {
    const { status, message, retryable, retryAfterSeconds } = translate(thrown, MAX_BODY_BYTES);
    if (status >= 500) core.log.error({ err: thrown }, 'An OAuth request failed');
    if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);

    return reply
      .status(status)
      .send({ error: retryable ? 'temporarily_unavailable' : 'invalid_request', error_description: message });
  });
}

export function routeOAuth(site: FastifyInstance, core: Core): void {
  let loading: Promise<AuthorizationServer> | undefined;

  function server(): Promise<AuthorizationServer> {
    loading ??= import('../oauth/server.ts').then((module) => module.createAuthorizationServer(core));

    return loading;
  }

  async function handOver(
    request: FastifyRequest,
    reply: FastifyReply,
    rewritten: Rewritten = {},
  ): Promise<void> {
    const { handle } = await server();
    await handle(asPublicRequest(core, request, rewritten), reply.hijack().raw);
  }

  site.register(async (pages) => routeConsent(pages, core, async () => (await server()).consents));

  site.register(async (browser) => {
    answerAsOAuth(browser, core);

    browser.get(ENDPOINTS.authorization, async (request, reply) => {
      const query = authorizationParameters(core, new URL(request.url, core.url()).search);
      await assertWithinRate(core, AUTHORIZATIONS, request);
      await handOver(request, reply, { url: `${ENDPOINTS.authorization}?${query}` });
    });
    browser.get(`${ENDPOINTS.authorization}/:uid`, (request, reply) => handOver(request, reply));
  });

  site.register(async (open) => {
    const { token, registration, revocation, jwks } = ENDPOINTS;
    answerAsOAuth(open, core);
    openToAnyOrigin(open, [...RESOURCE_PATHS, ...SERVER_PATHS, token, registration, revocation, jwks]);

    for (const path of RESOURCE_PATHS) open.get(path, async ({ host }) => resourceMetadata(core, host));
    for (const path of SERVER_PATHS) open.get(path, async () => serverMetadata(core));

    open.get(jwks, (request, reply) => handOver(request, reply));
    open.post(revocation, (request, reply) => handOver(request, reply));
    open.post(token, (request, reply) =>
      handOver(request, reply, { body: tokenParameters(core, String(request.body ?? '')) }),
    );
    open.post(registration, async (request, reply) => {
      await assertWithinRate(core, REGISTRATIONS, request);
      await handOver(request, reply);
    });
  });
}
