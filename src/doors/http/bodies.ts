import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { CountersignError } from '../../errors.ts';

const COMPRESSION = /\b(gzip|deflate|br|zstd|compress)\b/i;

/** RFC 9110 §15.5.16. Some senders put a charset in this header, which does no harm. */
export function assertUncompressed({ headers }: FastifyRequest, reply: FastifyReply): void {
  if (!COMPRESSION.test(headers['content-encoding'] ?? '')) return;

  reply.header('accept-encoding', 'identity');

  throw new CountersignError('unsupported_encoding', 'Send the body uncompressed, with no Content-Encoding.');
}

/** Every body is read as JSON whatever its content type, since curl and many senders of webhooks get that wrong. */
export function readBodiesAsJson(app: FastifyInstance): void {
  // A column may be named `__proto__`. Parsing makes it an ordinary key, and values are copied by spreading.
  const parseJson = app.getDefaultJsonParser('ignore', 'ignore');

  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (request, body, done) => {
    if (body === '') done(null, undefined);
    else parseJson(request, body as string, done);
  });
}
