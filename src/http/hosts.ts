import type { FastifyRequest } from 'fastify';
import { CountersignError } from '../errors.ts';
import type { Core } from '../orchestrator/core.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

function isOwn(core: Core, address: string): boolean {
  const hostname = URL.parse(address)?.hostname ?? '';

  return LOOPBACK.includes(hostname) || hostname === new URL(core.url()).hostname;
}

/** A page on a stranger's domain that resolves to this machine must get no answer (DNS rebinding). */
export function assertOwnHost(core: Core, request: FastifyRequest): void {
  if (isOwn(core, `http://${request.host}`)) return;

  throw new CountersignError(
    'forbidden',
    'This server does not answer under this host name. Set `url` in countersign.yaml to its public address.',
  );
}

export function assertOwnOrigin(core: Core, { headers: { origin } }: FastifyRequest): void {
  if (origin !== undefined && !isOwn(core, origin))
    throw new CountersignError('forbidden', 'Requests from this origin are refused.');
}
