import { own } from '../access/grants.ts';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import type { CallIntent } from '../machine/intent.ts';
import type { Call } from './call.ts';
import { MAX_RESPONSE_BYTES, readBody } from './connectors/http-response.ts';
import { type Failure, failureByStatus, said } from './connectors/http-status.ts';
import { addressOf, isWithin } from './connectors/http-url.ts';
import { wasNeverSent } from './connectors/never-sent.ts';
import type { Outcome } from './outcome.ts';
import { retryAfterMs } from './retry-after.ts';

const MAX_REDIRECTS = 5;
/** These repeat the request as it was. After any other, a request that changes something is not sent again. */
const REPEATING_REDIRECTS = [307, 308];
const SEE_OTHER = 303;

interface Exchange {
  intent: CallIntent;
  base: URL;
  request: RequestInit;
  now(): number;
}

export function httpCall(core: Parts<'settings' | 'log' | 'now'>, intent: CallIntent): Call {
  const label = `sent a ${intent.name} request to the connector "${intent.connector}"`;

  return {
    logEntry: { action: 'callService', label },
    deed: { verb: 'connector', name: intent.connector ?? '', values: intent.values },
    idempotent: intent.idempotent,
    prepare: async ({ key }) => prepare(core, intent, key),
  };
}

function prepare(
  core: Parts<'settings' | 'log' | 'now'>,
  intent: CallIntent,
  key: string,
): () => Promise<Outcome> {
  const connector = own(core.settings.connectors, intent.connector ?? '');
  if (connector?.type !== 'http')
    throw new CountersignError('unprocessable', `There is no HTTP connector "${intent.connector}".`);

  const base = new URL(connector.url);
  const url = addressOf(base, intent.values);
  const request = requestOf(key, intent, connector.headers);

  return () => {
    const signal = AbortSignal.timeout(core.settings.limits.callSeconds * 1000);
    const exchange = { intent, base, request: { ...request, signal }, now: core.now };

    return send(exchange, url).catch((error: unknown) => {
      core.log.warn({ err: error, connector: intent.connector }, 'An HTTP call got no answer');

      return unanswered(intent, error);
    });
  };
}

function requestOf(key: string, intent: CallIntent, configured: Record<string, string>): RequestInit {
  const { body } = intent.values;
  const headers = new Headers(configured);
  headers.set('idempotency-key', key);
  if (body !== undefined && !headers.has('content-type')) headers.set('content-type', 'application/json');

  return { method: intent.name, headers, body: JSON.stringify(body), redirect: 'manual' };
}

async function send(exchange: Exchange, url: URL, redirects = 0): Promise<Outcome> {
  const { intent, base, request } = exchange;
  const response = await fetch(url, request);
  const { status } = response;
  const location = status >= 300 && status < 400 ? response.headers.get('location') : null;
  if (location === null) return outcomeOf(exchange, response);

  const next = URL.parse(location, url.href);
  const isInside = next !== null && isWithin(base, next);
  if (isInside && status === SEE_OTHER && intent.name !== 'GET') return outcomeOf(exchange, response);
  await response.body?.cancel();

  const mayRepeat = intent.name === 'GET' || REPEATING_REDIRECTS.includes(status);
  if (isInside && mayRepeat && redirects < MAX_REDIRECTS) return send(exchange, next, redirects + 1);

  const why = isInside ? 'which was not followed' : 'to an address outside its URL';

  return failureByStatus(status, isHarmless(intent), said(intent, `answered ${status}, a redirect ${why}`));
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

async function outcomeOf({ intent, now }: Exchange, response: Response): Promise<Outcome> {
  const { status } = response;
  const failure = failureOfAnswer(intent, status);
  // The status alone proves a failure, whatever becomes of the body.
  const body = await readBody(response).catch((error: unknown) => (failure ? null : Promise.reject(error)));
  const result = { values: { status, body: body ?? null } };

  if (failure?.kind === 'unknown') return failure;
  if (failure) return { ...failure, result, retryAfterMs: retryAfterMs(response, now()) };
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
