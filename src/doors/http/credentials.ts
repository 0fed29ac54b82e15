import type { FastifyRequest } from 'fastify';
import { type Actor, refusedIdentity } from '../../access/actor.ts';
import { type Rechecker, rechecked } from '../../access/recheck.ts';
import { actorOf, authenticate, hashOfSecret } from '../../access/tokens.ts';
import type { Parts } from '../../core.ts';
import { authorize } from '../../operations/authorize.ts';
import { findHolderIfValid } from '../../store/tokens.ts';
import { assertNotForged, sessionSecretOf } from './sessions.ts';

export type Doorkeeper = Rechecker & Parts<'url'>;

export function bearerOf(request: FastifyRequest): string | undefined {
  return /^bearer +(\S+) *$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** Nobody, if the cookie is missing or its session has ended: a stale cookie must not stand in the way of signing in. */
export async function actorOfSession(core: Doorkeeper, request: FastifyRequest): Promise<Actor | undefined> {
  const secret = sessionSecretOf(request);
  const holder = secret ? await findHolderIfValid(core.store, hashOfSecret(secret), core.now()) : undefined;
  if (holder?.token.kind !== 'session') return undefined;

  assertNotForged(core, request);

  return rechecked(core, actorOf(holder));
}

export async function actorOfToken(core: Doorkeeper, request: FastifyRequest): Promise<Actor> {
  const actor = await rechecked(core, await authenticate(core.store, bearerOf(request), core.now()));
  if (!actor) throw refusedIdentity();

  return actor;
}

/** Nobody, if the request carries no credential. A token that is not valid is refused. */
export async function actorOfRequest(core: Doorkeeper, request: FastifyRequest): Promise<Actor | undefined> {
  if (request.headers.authorization === undefined) return actorOfSession(core, request);

  return actorOfToken(core, request);
}

/** For the routes that are not operations, and so do not pass the dispatcher. */
export async function assertFromPerson(core: Doorkeeper, request: FastifyRequest): Promise<Actor> {
  const actor = await actorOfRequest(core, request);
  if (!actor) throw refusedIdentity();

  authorize(core.settings, 'person', actor);

  return actor;
}
