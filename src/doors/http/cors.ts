import type { FastifyInstance } from 'fastify';

const EXPOSED = 'WWW-Authenticate, Retry-After, Mcp-Protocol-Version';

/**
 * Opens a scope's routes to pages on any origin. Only for routes that read no cookie: credentials are never
 * allowed, so a page can do nothing here but what a token of its own lets it.
 */
export function openToAnyOrigin(scope: FastifyInstance, paths: string[]): void {
  scope.addHook('onRequest', (request, { raw }, done) => {
    if (request.headers.origin !== undefined) {
      raw.setHeader('access-control-allow-origin', '*').setHeader('access-control-expose-headers', EXPOSED);
    }
    done();
  });

  for (const path of paths) {
    scope.options(path, (request, reply) =>
      reply
        .status(204)
        .headers({
          'access-control-allow-methods': 'GET, POST, DELETE',
          'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '',
          'access-control-max-age': 7200,
        })
        .send(),
    );
  }
}
