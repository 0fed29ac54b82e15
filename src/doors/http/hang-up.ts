import type { FastifyReply } from 'fastify';

/** Aborted if the caller hangs up before the answer is complete. */
export function hangUpOf({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.once('close', () => raw.writableFinished || controller.abort());

  return controller.signal;
}

/**
 * A plain `Request` would follow the signal through weak references, which keep all that belongs to the exchange
 * in memory until a full collection.
 */
export class RequestUntilHangUp extends Request {
  readonly #hangUp: AbortSignal;

  constructor(url: string, reply: FastifyReply, init: Pick<RequestInit, 'method' | 'headers'>) {
    super(url, init);
    this.#hangUp = hangUpOf(reply);
  }

  override get signal(): AbortSignal {
    return this.#hangUp;
  }
}
