import type { FastifyRequest } from 'fastify';
import { type Actor, refusedIdentity } from '../../access/actor.ts';
import { actorOf, authenticate, hashOfSecret } from '../../access/tokens.ts';
import type { Parts } from '../../core.ts';
import { authorize } from '../../operations/authorize.ts';
import { findHolderIfValid } from '../../store/tokens.ts';
import { assertNotForged, sessionSecretOf } from './sessions.ts';

export function bearerOf(request: FastifyRequest): string | undefined {
  return /^bearer +(\S+) *$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** Nobody, if the cookie is missing or its session has ended: a stale cookie must not stand in the way of signing in. */
export async function actorOfSession(
  core: Parts<'store' | 'now' | 'url'>,
  request: FastifyRequest,
): Promise<Actor | undefined> {
  const secret = sessionSecretOf(request);
  const holder = secret ? await findHolderIfValid(core.store, hashOfSecret(secret), core.now()) : undefined;
  if (holder?.token.kind !== 'session') return undefined;

  assertNotForged(core, request);

  return actorOf(holder);
}

/** Nobody, if the request carries no credential. A token that is not valid is refused. */
export async function actorOfRequest(
  core: Parts<'store' | 'now' | 'url'>,
  request: FastifyRequest,
): Promise<Actor | undefined> {
  if (request.headers.authorization === undefined) return actorOfSession(core, request);

  return authenticate(core.store, bearerOf(request), core.now());
}

/** For the routes that are not operations, and so do not pass the dispatcher. */
export async function assertFromPerson(
  core: Parts<'settings' | 'store' | 'now' | 'url'>,
  request: FastifyRequest,
): Promise<void> {
  const actor = await actorOfRequest(core, request);
  if (!actor) throw refusedIdentity();

  authorize(core.settings, 'person', actor);
}
