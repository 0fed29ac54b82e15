import type { FastifyRequest } from 'fastify';
import type { Actor } from '../access/actor.ts';
import { authenticate } from '../access/tokens.ts';
import type { Core } from '../orchestrator/core.ts';

export function bearerOf(request: FastifyRequest): string | undefined {
  return /^bearer +(\S+) *$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** Nobody, if the request carries no credential. One that is not valid is refused. */
export async function actorOfRequest(core: Core, request: FastifyRequest): Promise<Actor | undefined> {
  if (request.headers.authorization === undefined) return undefined;

  return authenticate(core.store, bearerOf(request), core.now());
}
