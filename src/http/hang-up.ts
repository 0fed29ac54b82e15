import type { FastifyReply } from 'fastify';

/** Aborted if the caller hangs up before the answer is complete. */
export function hangUpOf({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.once('close', () => raw.writableFinished || controller.abort());

  return controller.signal;
}
