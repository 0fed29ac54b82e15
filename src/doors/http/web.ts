import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import serveStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Parts } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { packaged } from '../../package.ts';

/** The same folder from src/http and from dist/http. */
const BUILT = fileURLToPath(packaged('dist/web'));

/** The first part of each of the app's paths. Nothing else gets a 200, since MCP clients probe for other routes. */
const SECTIONS = [
  'inbox',
  'runs',
  'records',
  'reports',
  'workflows',
  'activity',
  'admin',
  'connect',
  'account',
  'connectors',
  'sign-in',
  'link',
  'consent',
];

const FOR_PROGRAMS = /^\/(api|\.well-known)\//;

const SELF = ["'self'"];
const NONE = ["'none'"];
const POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  imgSrc: [...SELF, 'data:'],
  frameSrc: SELF,
  fontSrc: SELF,
  connectSrc: SELF,
  baseUri: SELF,
  formAction: SELF,
  frameAncestors: NONE,
};

async function sendPage(core: Parts<'url'>, reply: FastifyReply): Promise<FastifyReply> {
  const template = await readFile(join(BUILT, 'index.html'), 'utf8').catch((cause: unknown) => {
    throw new CountersignError('unavailable', 'The web app has not been built. Run `npm run build`.', {
      cause,
    });
  });
  // A URL's path has its quotes and angle brackets percent-encoded already.
  const base = new URL(`${core.url()}/`).pathname.replaceAll('&', '&amp;');
  const injected = `<head><base href="${base}"><meta name="style-nonce" content="${reply.cspNonce.style}">`;

  return reply
    .type('text/html; charset=utf-8')
    .header('cache-control', 'no-store')
    .send(template.replace('<head>', () => injected));
}

/** Give it a scope of its own, so that the API and MCP routes do not pay for the pages' headers. */
export async function routeWebApp(pages: FastifyInstance, core: Parts<'url'>): Promise<void> {
  await pages.register(helmet, {
    enableCSPNonces: true,
    contentSecurityPolicy: { useDefaults: false, directives: POLICY },
    strictTransportSecurity: { includeSubDomains: false },
    // An assistant that opens the sign-in page in a pop-up must still hear back from it.
    crossOriginOpenerPolicy: false,
  });
  await pages.register(serveStatic, {
    root: join(BUILT, 'assets'),
    prefix: '/assets/',
    decorateReply: false,
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
  });

  for (const path of ['/', ...SECTIONS.flatMap((section) => [`/${section}`, `/${section}/*`])]) {
    pages.get(path, (_request, reply) => sendPage(core, reply));
  }
  pages.get('/*', (request, reply) => {
    const isForPerson = request.headers.accept?.includes('text/html') && !FOR_PROGRAMS.test(request.url);

    return isForPerson ? sendPage(core, reply.status(404)) : reply.callNotFound();
  });
}
