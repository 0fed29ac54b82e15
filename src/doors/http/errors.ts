import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Parts } from '../../core.ts';
import { CountersignError, toSafeError } from '../../errors.ts';

export const MAX_BODY_BYTES = 1024 * 1024;

const SEND_JSON = 'Send a JSON body with the header "Content-Type: application/json".';

export function translate(thrown: unknown, maxBytes = MAX_BODY_BYTES): CountersignError {
  const { statusCode = 500 } = thrown instanceof CountersignError ? {} : (thrown as FastifyError);

  if (statusCode === 413)
    return new CountersignError('too_large', `A request's body is at most ${maxBytes} bytes.`);
  if (statusCode < 500)
    return new CountersignError('invalid_input', `The request could not be read. ${SEND_JSON}`);

  return toSafeError(thrown);
}

export function sendError(
  core: Parts<'log'>,
  thrown: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
): FastifyReply {
  const error = translate(thrown);
  const { status, code, message, retryable, retryAfterSeconds } = error;

  if (error !== thrown && status >= 500)
    core.log.error({ err: thrown, route: request.routeOptions.url }, message);
  if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
  if (status === 401 && !reply.hasHeader('www-authenticate')) reply.header('www-authenticate', 'Bearer');

  const isWebhook = request.url.startsWith('/api/webhooks/');

  return reply
    .status(status)
    .send(isWebhook ? { error: message, code } : { errors: [{ status, code, detail: message, retryable }] });
}
