import { own } from '../access/grants.ts';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import type { CallIntent } from '../machine/step-data.ts';
import type { Call } from './call.ts';
import { MAX_RESPONSE_BYTES, readBody } from './connectors/http-response.ts';
import { addressOf, isWithin } from './connectors/http-url.ts';
import type { Outcome, Refusal } from './outcome.ts';
import { retryAfterMs } from './retry-after.ts';

const MAX_REDIRECTS = 5;
/** By these a server says that it has not acted on the request. */
export const NOT_ACTED_ON = [408, 425, 429, 503];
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

  return { kind: 'refused', error: said(intent, `answered ${status}, a redirect ${why}`), isFinal: true };
}

export function refusalBy(intent: CallIntent, status: number): Refusal {
  const mayPass = NOT_ACTED_ON.includes(status) || (intent.idempotent && status >= 500);

  return { kind: 'refused', error: said(intent, `answered ${status}`), isFinal: !mayPass };
}

async function outcomeOf({ intent, now }: Exchange, response: Response): Promise<Outcome> {
  const { status } = response;
  const body = await readBody(response);
  const result = { values: { status, body: body ?? null } };

  if (status >= 400)
    return { ...refusalBy(intent, status), result, retryAfterMs: retryAfterMs(response, now()) };
  if (body !== undefined) return { kind: 'done', result };

  const error = said(
    intent,
    `answered ${status} with more than ${MAX_RESPONSE_BYTES / 1024} KiB, which is refused`,
  );

  return intent.name === 'GET'
    ? { kind: 'refused', error, isFinal: true }
    : { kind: 'unknown', detail: error, isFinal: true };
}

function neverConnected(error: unknown): boolean {
  const cause = error instanceof Error ? error.cause : undefined;
  const attempts: unknown[] = cause instanceof AggregateError ? cause.errors : [cause];

  return attempts.every((attempt) => {
    const { syscall = '', code } = (attempt ?? {}) as NodeJS.ErrnoException;

    return ['connect', 'getaddrinfo'].includes(syscall) || code === 'UND_ERR_CONNECT_TIMEOUT';
  });
}

function unanswered(intent: CallIntent, error: unknown): Outcome {
  if (neverConnected(error)) return { kind: 'refused', error: said(intent, 'could not be reached') };

  const text = said(intent, 'did not answer');

  return intent.name === 'GET' ? { kind: 'refused', error: text } : { kind: 'unknown', detail: text };
}

function said({ connector }: CallIntent, what: string): string {
  return `The connector "${connector}" ${what}.`;
}
