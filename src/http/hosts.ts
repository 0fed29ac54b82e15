import type { FastifyRequest } from 'fastify';
import { CountersignError } from '../errors.ts';
import { LOOPBACK_NAMES } from '../oauth/addresses.ts';
import type { Core } from '../orchestrator/core.ts';

function isOwn(core: Core, address: string): boolean {
  const hostname = URL.parse(address)?.hostname ?? '';

  return LOOPBACK_NAMES.includes(hostname) || hostname === new URL(core.url()).hostname;
}

/** A page on a stranger's domain that resolves to this machine must get no answer (DNS rebinding). */
export function assertOwnHost(core: Core, request: FastifyRequest): void {
  if (isOwn(core, `http://${request.host}`)) return;

  throw new CountersignError(
    'forbidden',
    'This server does not answer under this host name. Set `url` in countersign.yaml to its public address.',
  );
}

/** For requests that a cookie vouches for. A token is sent on purpose, so it may come from any origin. */
export function assertOwnOrigin(core: Core, { headers: { origin } }: FastifyRequest): void {
  if (origin !== undefined && !isOwn(core, origin))
    throw new CountersignError('forbidden', 'Requests from this origin are refused.');
}
