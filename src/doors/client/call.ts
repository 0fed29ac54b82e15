import { CountersignError } from '../../errors.ts';
import type { Call, Operation, OutputOf } from '../../operations/operation.ts';
import { readInput } from '../../operations/read-input.ts';
import { errorOf } from './errors.ts';

export interface ClientOptions {
  /** The server's address, with its base path if it is mounted under one. */
  url: string;
  /** Left out in the web app, where the session's cookie goes along. */
  token?: string;
  /** For each call, on top of its `waitSeconds`. Default: 30 seconds. */
  timeoutMs?: number;
  headers?: Record<string, string>;
}

/** Shows that a request with a session's cookie was not made by another site's page. */
export const WEB_APP_HEADER = 'x-countersign-request';

const DEFAULT_TIMEOUT_MS = 30_000;

function requestFor(operation: Operation, input: object, options: ClientOptions): [string, RequestInit] {
  const rest = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = operation.path.replace(/:(\w+)/g, (_, name: string) => {
    const value = encodeURIComponent(rest.get(name));
    rest.delete(name);

    return value;
  });
  const { access, method } = operation;
  const headers = new Headers(options.headers);
  const url = options.url.replace(/\/+$/, '') + path;

  if (options.token === undefined) headers.set(WEB_APP_HEADER, '1');
  else headers.set('authorization', `Bearer ${options.token}`);
  if (typeof access === 'object' && access.isAlwaysMcp) headers.set('forest-application-source', 'MCP');
  if (access === 'webhook' && rest.has('idempotencyKey')) {
    headers.set('idempotency-key', rest.get('idempotencyKey'));
    rest.delete('idempotencyKey');
  }

  if (method === 'GET') {
    const pairs = [...rest].map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]);

    return [pairs.length > 0 ? `${url}?${new URLSearchParams(pairs)}` : url, { method, headers }];
  }
  headers.set('content-type', 'application/json');

  return [url, { method, headers, body: JSON.stringify(Object.fromEntries(rest)) }];
}

export async function exchange(
  url: string,
  init: RequestInit,
): Promise<{ response: Response; text: string }> {
  try {
    const response = await fetch(url, { ...init, redirect: 'error' });

    return { response, text: await response.text() };
  } catch (cause) {
    throw cause instanceof DOMException && cause.name === 'TimeoutError'
      ? new CountersignError('timeout', 'The Countersign server did not answer in time.', { cause })
      : new CountersignError('unavailable', 'The Countersign server could not be reached.', { cause });
  }
}

export function callOverHttp(options: ClientOptions): Call {
  return async <Declared extends Operation>(
    operation: Declared,
    given: unknown,
    { signal }: { signal?: AbortSignal } = {},
  ) => {
    const input = readInput(operation, given) as { waitSeconds?: number };
    const timeout = AbortSignal.timeout(
      Math.ceil((options.timeoutMs ?? DEFAULT_TIMEOUT_MS) + (input.waitSeconds ?? 0) * 1000),
    );
    const [url, init] = requestFor(operation, input, options);
    const { response, text } = await exchange(url, {
      ...init,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (!response.ok) throw errorOf(response, text);

    try {
      const body: unknown = JSON.parse(text);
      const nextCursor = response.headers.get('next-cursor') ?? undefined;

      return operation.output.parse(
        operation.bareArray ? { [operation.bareArray]: body, nextCursor } : body,
      ) as OutputOf<Declared>;
    } catch (cause) {
      throw new CountersignError('unavailable', 'The answer did not come from Countersign, or was cut off.', {
        cause,
      });
    }
  };
}
