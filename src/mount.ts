import type { IncomingMessage, ServerResponse } from 'node:http';
import { withoutBasePath } from './doors/http/base-path.ts';
import { CountersignError, toSafeError } from './errors.ts';
import type { CountersignOptions, Mounted, Started } from './mounted.ts';

export type { CountersignOptions, Started };

export interface Countersign {
  /** Answers the requests that are Countersign's. Any other goes to `next` untouched, or without one gets a 404. */
  handler(request: IncomingMessage, response: ServerResponse, next?: () => void): void;
  start(): Promise<Started>;
  /** Finishes the runs and requests in hand, and closes the databases. The host's server stays open. */
  stop(): Promise<void>;
}

function readBasePath(given: string): string {
  const basePath = `/${given}`.replace(/^\/+/, '/').replace(/\/+$/, '');
  if (/^(?:\/[\w~-][\w.~-]*)*$/.test(basePath)) return basePath;

  throw new CountersignError(
    'invalid_input',
    `basePath must be a plain path such as /countersign, not "${given}".`,
  );
}

function refuse(response: ServerResponse, { status, code, message, retryable }: CountersignError): void {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ errors: [{ status, code, detail: message, retryable }] }));
}

export function createCountersign(options: CountersignOptions = {}): Countersign {
  const basePath = readBasePath(options.basePath ?? '/countersign');
  let starting: Promise<Mounted> | undefined;
  let mounted: Mounted | undefined;

  // An actions.mjs imports this package too, so the server is loaded only when it is started.
  async function open(): Promise<Mounted> {
    try {
      mounted = await (await import('./mounted.ts')).openMounted(options, basePath);

      return mounted;
    } catch (error) {
      starting = undefined;
      throw error;
    }
  }

  return {
    handler(request: IncomingMessage & { originalUrl?: string }, response, next) {
      // Express takes the path that it mounts a handler at out of `url`.
      const url = request.originalUrl ?? request.url ?? '/';
      const isOurs = withoutBasePath(basePath, url) !== undefined;
      if (!isOurs && next) return next();

      try {
        if (!isOurs) throw new CountersignError('unknown_route', 'There is no such route.');
        if (!mounted) throw new CountersignError('unavailable', 'Countersign is not running.');

        request.url = url;
        mounted.handle(request, response);
      } catch (error) {
        refuse(response, toSafeError(error));
      }
    },

    async start() {
      starting ??= open();

      return (await starting).started;
    },

    async stop() {
      const running = await starting?.catch(() => undefined);
      await running?.stop();
      starting = undefined;
      mounted = undefined;
    },
  };
}
