import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import type { FastifyInstance } from 'fastify';
import { createFirstAdminLinkIfNoUser } from '../access/links.ts';
import { loadProject } from '../config/project.ts';
import type { Core } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { locateStore } from '../store/open.ts';
import type { Timing } from '../timing.ts';
import { command, type DirOption, stopRequested, wholeNumber } from './command.ts';

export const DEFAULT_PORT = 4300;
const LOOPBACK = '127.0.0.1';
const portNumber = wholeNumber(65_535);

type ServerOptions = DirOption & { port: number; host: string; runtime: boolean };
type RuntimeOptions = DirOption & { port?: number; host?: string };

/** On a machine with memory to spare, V8 lets the heap grow to four times what is live before it collects. */
function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=100');
}

function untilStopped(stopping: Promise<unknown>, outdated: Promise<Error>): Promise<unknown> {
  return Promise.race([stopping, outdated.then((error) => Promise.reject(error))]);
}

async function runServer(options: ServerOptions, timing?: Partial<Timing>): Promise<void> {
  keepHeapSmall();
  const stopping = stopRequested();
  const { serve } = await import('../serve.ts');
  const { core, port, stop, outdated } = await serve({ ...options, timing });

  console.log(`Countersign is listening on port ${port}, at ${core.url()}`);
  console.log(`Assistants connect to ${core.url()}/mcp`);

  const link = await createFirstAdminLinkIfNoUser(core);
  if (link)
    console.log(`There is no user yet. Open this link within an hour to create the first admin:\n${link}`);

  await untilStopped(stopping, outdated).finally(stop);
}

async function serveProbes(core: Core, port: number, host: string): Promise<FastifyInstance> {
  const [{ default: fastify }, { routeProbes }] = await Promise.all([
    import('fastify'),
    import('../doors/http/probes.ts'),
  ]);
  const probes = fastify();
  routeProbes(probes, core);
  console.log(`Health and metrics are at ${await probes.listen({ port, host })}`);

  return probes;
}

async function runRuntime({ dir, port, host }: RuntimeOptions, timing?: Partial<Timing>): Promise<void> {
  if (host !== undefined && port === undefined)
    throw new CountersignError('invalid_input', '--host needs --port.');

  keepHeapSmall();
  const stopping = stopRequested();
  if (locateStore(dir, loadProject(dir).settings.store).dialect !== 'postgres') {
    throw new CountersignError(
      'invalid_input',
      'A runtime of its own needs `store: postgres://…`. With SQLite, `serve` has one built in.',
    );
  }

  const { openApp } = await import('../app.ts');
  const app = await openApp({
    dir,
    isServer: false,
    hasRuntime: true,
    timing,
    defaultUrl: () => `http://localhost:${DEFAULT_PORT}`,
  });

  let probes: FastifyInstance | undefined;

  try {
    if (port !== undefined) probes = await serveProbes(app.core, port, host ?? LOOPBACK);
    await app.start();
    console.log('The runtime is taking runs.');
    await untilStopped(stopping, app.outdated);
  } finally {
    await app.drain();
    await probes?.close();
    await app.close();
  }
}

export function addServeCommands(program: Command, timing?: Partial<Timing>): void {
  command(program, 'serve', 'serve the web app, the API, webhooks and MCP on one port')
    .option('--port <port>', 'the port', portNumber, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', LOOPBACK)
    .option('--no-runtime', 'leave the steps to `countersign runtime` processes')
    .action((options: ServerOptions) => runServer(options, timing));

  command(program, 'demo', 'serve a sample company, and show an assistant running its workflows')
    .option('--port <port>', 'the port', portNumber, DEFAULT_PORT)
    .option('--exit', 'stop after showing it')
    .action(async (options: { port: number; exit?: boolean }) =>
      (await import('./demo/run.ts')).runDemo(options),
    );

  command(program, 'runtime', 'perform the steps of runs, beside servers on a PostgreSQL store')
    .option('--port <port>', 'answer /health and /metrics on this port', portNumber)
    .option('--host <address>', `the address to listen on, by default ${LOOPBACK}`)
    .action((options: RuntimeOptions) => runRuntime(options, timing));
}
