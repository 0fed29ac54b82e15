import { z } from 'zod';
import { CountersignError, type ErrorCode, isErrorCode } from '../../errors.ts';

const errorBody = z.union([
  z
    .object({ errors: z.tuple([z.object({ code: z.string(), detail: z.string() })], z.unknown()) })
    .transform(({ errors }) => errors[0]),
  z.object({ error: z.string(), code: z.string() }).transform(({ error, code }) => ({ code, detail: error })),
]);

const NO_ROUTE =
  'The server does not have this route: it is an older release of Countersign, or the address is wrong.';

const FOREIGN: Record<number, [ErrorCode, string]> = {
  401: ['unauthenticated', 'The token was refused.'],
  403: ['forbidden', 'The request was refused.'],
  404: ['unknown_route', NO_ROUTE],
  405: ['unknown_route', NO_ROUTE],
  408: ['timeout', 'The request timed out.'],
  413: ['too_large', 'The request is too large.'],
  429: ['rate_limited', 'Too many requests.'],
};

function readBody(text: string): z.output<typeof errorBody> | undefined {
  try {
    return errorBody.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A body that Countersign did not write, such as a proxy's page, goes only into `cause`. */
export function errorOf(response: Response, text: string): CountersignError {
  const { status, headers } = response;
  const retryAfterSeconds = Number(headers.get('retry-after')) || undefined;
  const body = readBody(text);
  const cause = new Error(`HTTP ${status}: ${text.slice(0, 500)}`);
  if (body && isErrorCode(body.code)) {
    return new CountersignError(body.code, body.code === 'unknown_route' ? NO_ROUTE : body.detail, {
      cause,
      retryAfterSeconds,
    });
  }

  const [code, message]: [ErrorCode, string] =
    FOREIGN[status] ??
    (status >= 500
      ? ['unavailable', 'The Countersign server is not available.']
      : ['invalid_input', 'The request was refused.']);
  const when = code === 'rate_limited' ? ` Try again in ${retryAfterSeconds ?? 60} seconds.` : '';

  return new CountersignError(code, (body?.detail ?? message) + when, { cause, retryAfterSeconds });
}
