import type { FastifyInstance } from 'fastify';
import type { Core } from '../../core.ts';
import { CALLBACK_PATH, receiveCallback } from '../../runs/callbacks/receive.ts';

/** Needs a scope of its own: the signature is the credential, and it is over the body's bytes. */
export function routeCallbacks(app: FastifyInstance, core: Core): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.post<{ Params: { name: string }; Body?: Buffer }>(`${CALLBACK_PATH}/:name`, async (request, reply) => {
    const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
    await receiveCallback(core, request.params.name, {
      bytes: request.body ?? Buffer.alloc(0),
      headers: Object.fromEntries(headers),
    });

    return reply.status(202).send({});
  });
}
