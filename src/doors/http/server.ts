import fastify, { type FastifyInstance } from 'fastify';
import type { Core } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { basePathOf } from '../oauth/addresses.ts';
import { withoutBasePath } from './base-path.ts';
import { assertUncompressed, readBodiesAsJson } from './bodies.ts';
import { routeCallbacks } from './callbacks.ts';
import { MAX_BODY_BYTES, sendError } from './errors.ts';
import { routeEvents } from './events.ts';
import { routeFiles } from './files.ts';
import { assertOwnHost } from './hosts.ts';
import { routeMcp } from './mcp-route.ts';
import { routeOAuth } from './oauth-routes.ts';
import { openApiDocument } from './openapi.ts';
import { routeOperations } from './operation-routes.ts';
import { routeProbes } from './probes.ts';
import { routeScim } from './scim-routes.ts';
import { routeUploads } from './uploads.ts';
import { routeWebApp } from './web.ts';

export function createHttpServer(core: Core): FastifyInstance {
  const basePath = basePathOf(core.url());
  const app = fastify({
    // A path without the prefix is taken as it is: a proxy may have removed it, and probes do not know it.
    rewriteUrl: basePath ? ({ url = '/' }) => withoutBasePath(basePath, url) ?? url : undefined,
    bodyLimit: MAX_BODY_BYTES,
    trustProxy: core.settings.trustProxy,
    frameworkErrors(cause, request, reply) {
      const error = new CountersignError('invalid_input', 'The address is malformed or too long.', { cause });
      sendError(core, error, request, reply);
    },
    return503OnClosing: false,
    // No route has a schema of Fastify's, and its two compilers take a tenth of the start to load.
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
    routerOptions: { maxParamLength: 2000, ignoreTrailingSlash: true },
  });

  routeProbes(app, core);

  app.register(async (site) => {
    site.addHook('onRequest', async (request) => assertOwnHost(core, request));
    site.addHook('preParsing', async (request, reply) => assertUncompressed(request, reply));

    routeOAuth(site, core);
    site.register((pages) => routeWebApp(pages, core));
    site.register(async (uploads) => routeUploads(uploads, core));
    site.register(async (callbacks) => routeCallbacks(callbacks, core));
    site.register(async (scim) => routeScim(scim, core), { prefix: '/scim/v2' });
    site.register(async (api) => {
      let openApi: object | undefined;

      readBodiesAsJson(api);
      routeOperations(api, core);
      api.register(async (mcp) => routeMcp(mcp, core));
      routeEvents(api, core);
      routeFiles(api, core);
      api.get('/api/openapi.json', async () => {
        openApi ??= openApiDocument(core.url());

        return openApi;
      });
    });
  });

  return app;
}

function noSchemas(): never {
  throw new TypeError('Input and output are checked by the operations');
}
