const MAX_RETRY_AFTER_MS = 24 * 60 * 60 * 1000;

/** Seconds or a date (RFC 9110 §10.2.3). Some providers send a fraction, which must not be read as a date. */
export function retryAfterMs({ headers }: Pick<Response, 'headers'>, now: number): number | undefined {
  const given = headers.get('retry-after') ?? '';
  const ms = /^\d+(\.\d+)?$/.test(given) ? Math.ceil(Number(given) * 1000) : Date.parse(given) - now;

  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), MAX_RETRY_AFTER_MS);
}
