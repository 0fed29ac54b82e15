import type { FastifyInstance } from 'fastify';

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
