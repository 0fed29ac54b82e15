import { PassThrough } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { Parts } from '../../core.ts';
import { assertFromPerson, type Doorkeeper } from './credentials.ts';

/** However busy the server is, a page is told to read again at most this often. */
const COALESCE_MS = 300;
const KEEP_ALIVE_MS = 20_000;

/** The events carry no data, so a page learns only what its own reads let it see. */
function streamChanges(core: Parts<'signals' | 'draining'>, assertAllowed: () => Promise<void>): PassThrough {
  const stream = new PassThrough();
  let isQueued = false;
  let sending = Promise.resolve();

  function end(): void {
    stream.end();
  }

  async function send(text: string): Promise<void> {
    await assertAllowed();
    if (stream.writable && !stream.writableNeedDrain) stream.write(text);
  }

  async function announce(): Promise<void> {
    isQueued = false;
    await send('data: changed\n\n');
    await delay(COALESCE_MS, undefined, { ref: false });
  }

  const keepAlive = setInterval(() => send(':\n\n').catch(end), KEEP_ALIVE_MS);
  const stopListening = core.signals.listen('any', () => {
    if (isQueued) return;

    isQueued = true;
    sending = sending.then(announce).catch(end);
  });

  core.draining.addEventListener('abort', end);
  stream.once('close', () => {
    clearInterval(keepAlive);
    stopListening();
    core.draining.removeEventListener('abort', end);
  });

  stream.write('retry: 2000\n\n');
  if (core.draining.aborted) end();

  return stream;
}

export function routeEvents(app: FastifyInstance, core: Doorkeeper & Parts<'draining'>): void {
  app.get('/api/events', { exposeHeadRoute: false }, async (request, reply) => {
    await assertFromPerson(core, request);
    reply.headers({
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });

    return streamChanges(core, async () => {
      await assertFromPerson(core, request);
    });
  });
}
