import type { AddressInfo } from 'node:net';
import { type AppOptions, openApp } from './app.ts';
import type { Core } from './core.ts';
import { createHttpServer } from './doors/http/server.ts';
import { CountersignError } from './errors.ts';

export interface ServeOptions extends Pick<AppOptions, 'dir' | 'env' | 'log' | 'now' | 'timing'> {
  port: number;
  host: string;
  runtime: boolean;
}

export interface Serving {
  core: Core;
  port: number;
  stop(): Promise<void>;
  outdated: Promise<CountersignError>;
}

export async function serve(options: ServeOptions): Promise<Serving> {
  let { port } = options;
  const app = await openApp({
    ...options,
    isServer: true,
    hasRuntime: options.runtime,
    defaultUrl: () => `http://localhost:${port}`,
  });
  const http = createHttpServer(app.core);

  async function stop(): Promise<void> {
    await app.drain();

    const closeIdle = setInterval(() => http.server.closeIdleConnections(), 20);
    const hangUp = setTimeout(() => http.server.closeAllConnections(), app.core.timing.hangUpAfterMs);
    await http.close();
    clearInterval(closeIdle);
    clearTimeout(hangUp);

    await app.close();
  }

  try {
    await http.listen({ port, host: options.host });
    ({ port } = http.server.address() as AddressInfo);
    await app.start();
  } catch (error) {
    await stop();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new CountersignError(
      'conflict',
      `Port ${port} is taken. Stop what is using it, or choose another with --port.`,
    );
  }

  return { core: app.core, port, stop, outdated: app.outdated };
}
