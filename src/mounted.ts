import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import type { Logger } from 'pino';
import { createFirstAdminLinkIfNoUser } from './access/links.ts';
import { openApp } from './app.ts';
import { loadProject } from './config/project.ts';
import { withUnreadBody } from './doors/http/parsed-bodies.ts';
import { createHttpServer } from './doors/http/server.ts';
import { basePathOf } from './doors/oauth/addresses.ts';
import { CountersignError } from './errors.ts';

export interface CountersignOptions {
  /** The project folder. Default: the working directory. */
  dir?: string;
  /** Everything is served beneath this path. Default: `/countersign`. */
  basePath?: string;
  /** The host's public address, where countersign.yaml has no `url`. */
  url?: string;
  /** `false` leaves the steps to `countersign runtime` processes. */
  runtime?: boolean;
  env?: NodeJS.ProcessEnv;
  log?: Logger;
}

export interface Started {
  /** The public address, with the base path. */
  url: string;
  /** While there is no user: an expiring link that creates the first admin. */
  firstAdminLink?: string;
}

/** A Countersign that is running inside another application's HTTP server. */
export interface Mounted {
  started: Started;
  handle(request: IncomingMessage, response: ServerResponse): void;
  stop(): Promise<void>;
}

const HANG_UP_AFTER_MS = 5000;

/** Commands and separate runtimes know only countersign.yaml, so a `url` there has to spell out the base path. */
function publicUrl(inSettings: string | undefined, inOptions: string | undefined, basePath: string): string {
  const given = URL.parse(inSettings ?? inOptions ?? '');
  if (!given || !/^https?:$/.test(given.protocol)) {
    throw new CountersignError(
      'invalid_input',
      `Countersign needs its public address. Set \`url\` in countersign.yaml, such as https://example.com${basePath}, or pass \`url\`.`,
    );
  }

  const url = given.origin + basePath;
  const allowedPaths = inSettings === undefined ? [basePath, ''] : [basePath];
  if (allowedPaths.includes(basePathOf(given.href))) return url;

  throw new CountersignError(
    'invalid_input',
    `\`url\` is ${given.href}, but with this basePath it must be ${url}.`,
  );
}

async function finishAll(responses: Set<ServerResponse>): Promise<void> {
  const signal = AbortSignal.timeout(HANG_UP_AFTER_MS);

  await Promise.all([...responses].map((each) => finished(each, { signal }).catch(() => each.destroy())));
}

export async function openMounted(options: CountersignOptions, basePath: string): Promise<Mounted> {
  const { dir = '.', env, log, runtime = true } = options;
  const url = publicUrl(loadProject(dir, env).settings.url, options.url, basePath);
  const app = await openApp({ dir, env, log, isServer: true, hasRuntime: runtime, defaultUrl: () => url });
  const http = createHttpServer(app.core);
  const underWay = new Set<ServerResponse>();
  let stopping: Promise<void> | undefined;

  function handle(request: IncomingMessage, response: ServerResponse): void {
    underWay.add(response.once('close', () => underWay.delete(response)));
    http.routing(withUnreadBody(request), response);
  }

  async function shutDown(): Promise<void> {
    await app.drain();
    await finishAll(underWay);
    await http.close();
    await app.close();
  }

  function stop(): Promise<void> {
    stopping ??= shutDown();

    return stopping;
  }

  try {
    await http.ready();
    await app.start();
    void app.outdated.then(async ({ message }) => {
      app.core.log.error(message);
      await stop().catch((err: unknown) => app.core.log.error({ err }, 'Countersign could not stop'));
    });

    return { started: { url, firstAdminLink: await createFirstAdminLinkIfNoUser(app.core) }, handle, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
