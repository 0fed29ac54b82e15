import { own } from '../access/grants.ts';
import type { HttpConnector } from '../config/connector-settings.ts';
import type { Parts } from '../core.ts';
import { filesIn } from '../definition/file.ts';
import { CountersignError, hasCode } from '../errors.ts';
import { type FileReader, type LoadedFile, loadFilesOfRun } from '../forms/files.ts';
import type { CallIntent } from '../machine/intent.ts';
import type { Call } from './call.ts';
import { authorizationOf, NoToken } from './connectors/http-auth.ts';
import { type Reply, readPages } from './connectors/http-pages.ts';
import { type HttpRequest, requestOf } from './connectors/http-request.ts';
import { headersOf, MAX_RESPONSE_BYTES, readBody } from './connectors/http-response.ts';
import { type Failure, failureByStatus, said } from './connectors/http-status.ts';
import { addressOf, isWithin } from './connectors/http-url.ts';
import { wasNeverSent } from './connectors/never-sent.ts';
import type { Outcome } from './outcome.ts';
import { retryAfterMs } from './retry-after.ts';

const MAX_REDIRECTS = 5;
/** These repeat the request as it was. After any other, a request that changes something is not sent again. */
const REPEATING_REDIRECTS = [307, 308];
const SEE_OTHER = 303;
const UNAUTHORIZED = 401;

interface Exchange {
  core: Parts<'settings' | 'log' | 'now'>;
  intent: CallIntent;
  base: URL;
  auth: HttpConnector['auth'];
  request: HttpRequest;
}

export function httpCall(core: Exchange['core'] & FileReader, intent: CallIntent): Call {
  const label = `sent a ${intent.name} request to the connector "${intent.connector}"`;

  return {
    logEntry: { action: 'callService', label },
    deed: { verb: 'connector', name: intent.connector ?? '', values: intent.values },
    idempotent: intent.idempotent,
    prepare: async ({ key, runId }) =>
      prepare(core, intent, key, await loadFilesOfRun(core, filesIn(intent.values.body), runId)),
  };
}

async function prepare(
  core: Parts<'settings' | 'log' | 'now'>,
  intent: CallIntent,
  key: string,
  files: LoadedFile[],
): Promise<() => Promise<Outcome>> {
  const connector = own(core.settings.connectors, intent.connector ?? '');
  if (connector?.type !== 'http')
    throw new CountersignError('unprocessable', `There is no HTTP connector "${intent.connector}".`);

  const base = new URL(connector.url);
  const url = addressOf(base, intent.values);
  const exchange = {
    core,
    intent,
    base,
    auth: connector.auth,
    request: requestOf(key, intent, connector, files),
  };
  const { pages } = intent.format ?? {};
  const withoutToken = await authorize(exchange);
  if (withoutToken) return async () => withoutToken;
  if (!pages) return async () => (await ask(exchange, url)).outcome;

  return () =>
    readPages(pages, base, url, (page) => ask(exchange, page)).catch((error: unknown) => {
      if (!hasCode(error, 'unprocessable')) throw error;

      return { kind: 'refused', error: error.message, isFinal: true };
    });
}

/** Puts the credentials on the request, in place of any that it had. Gives the failure, if there are none. */
async function authorize({
  core,
  intent,
  auth,
  request: { headers },
}: Exchange): Promise<Failure | undefined> {
  if (!auth) return undefined;

  try {
    headers.set(
      'authorization',
      await authorizationOf(core, auth, headers.get('authorization') ?? undefined),
    );

    return undefined;
  } catch (error) {
    if (!(error instanceof NoToken)) throw error;

    return { kind: 'refused', error: said(intent, error.message), ...error.setback };
  }
}

/** A token may be revoked before it expires, so a request that it fails is sent once more with a new one. */
async function ask(
  exchange: Exchange,
  url: URL,
  mayRenew = exchange.auth?.type === 'oauth2',
): Promise<Reply> {
  const { core, intent } = exchange;
  const signal = AbortSignal.timeout(core.settings.limits.callSeconds * 1000);
  const reply = await send(exchange, url, signal).catch((error: unknown) => {
    core.log.warn({ err: error, connector: intent.connector }, 'An HTTP call got no answer');

    return { url, outcome: unanswered(intent, error) };
  });

  const isUnauthorized =
    reply.outcome.kind === 'refused' && reply.outcome.result?.values.status === UNAUTHORIZED;
  if (!isUnauthorized || !mayRenew) return reply;

  const withoutToken = await authorize(exchange);

  return withoutToken ? { url, outcome: withoutToken } : ask(exchange, url, false);
}

async function send(exchange: Exchange, url: URL, signal: AbortSignal, redirects = 0): Promise<Reply> {
  const { intent, base, request } = exchange;
  const response = await fetch(url, { ...request, signal, redirect: 'manual' });
  const { status } = response;
  const location = status >= 300 && status < 400 ? response.headers.get('location') : null;
  const next = location === null ? null : URL.parse(location, url.href);
  const isInside = next !== null && isWithin(base, next);
  if (location === null || (isInside && status === SEE_OTHER && intent.name !== 'GET'))
    return { url, outcome: await outcomeOf(exchange, response) };
  await response.body?.cancel();

  const mayRepeat = intent.name === 'GET' || REPEATING_REDIRECTS.includes(status);
  if (isInside && mayRepeat && redirects < MAX_REDIRECTS) return send(exchange, next, signal, redirects + 1);

  const why = isInside ? 'which was not followed' : 'to an address outside its URL';
  const text = said(intent, `answered ${status}, a redirect ${why}`);

  return { url, outcome: failureByStatus(status, isHarmless(intent), text) };
}

function isHarmless({ name, idempotent }: CallIntent): boolean {
  return idempotent || name === 'GET';
}

/** Nothing for a status that says that the request was carried out, as "See Other" does. */
export function failureOfAnswer(intent: CallIntent, status: number): Failure | undefined {
  const isSuccess = status < 300 || status === SEE_OTHER || (status < 400 && isHarmless(intent));

  return isSuccess
    ? undefined
    : failureByStatus(status, isHarmless(intent), said(intent, `answered ${status}`));
}

async function outcomeOf({ intent, core }: Exchange, response: Response): Promise<Outcome> {
  const { status } = response;
  const failure = failureOfAnswer(intent, status);
  // The status alone proves a failure, whatever becomes of the body.
  const body = await readBody(response).catch((error: unknown) => (failure ? null : Promise.reject(error)));
  const result = { values: { status, headers: headersOf(response), body: body ?? null } };

  if (failure?.kind === 'unknown') return failure;
  if (failure) return { ...failure, result, retryAfterMs: retryAfterMs(response, core.now()) };
  if (body !== undefined) return { kind: 'done', result };

  const error = said(
    intent,
    `answered ${status} with more than ${MAX_RESPONSE_BYTES / 1024} KiB, which is refused`,
  );

  return intent.name === 'GET'
    ? { kind: 'refused', error, isFinal: true }
    : { kind: 'unknown', detail: error, isFinal: true };
}

function unanswered(intent: CallIntent, error: unknown): Outcome {
  if (wasNeverSent(error)) return { kind: 'refused', error: said(intent, 'could not be reached') };

  const text = said(intent, 'did not answer');

  return intent.name === 'GET' ? { kind: 'refused', error: text } : { kind: 'unknown', detail: text };
}
