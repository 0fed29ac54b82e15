import type { FastifyRequest } from 'fastify';
import type { Parts } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { LOOPBACK_NAMES } from '../oauth/addresses.ts';

function isOwn(core: Parts<'url'>, address: string): boolean {
  const hostname = URL.parse(address)?.hostname ?? '';

  return LOOPBACK_NAMES.includes(hostname) || hostname === new URL(core.url()).hostname;
}

/** A page on a stranger's domain that resolves to this machine must get no answer (DNS rebinding). */
export function assertOwnHost(core: Parts<'url'>, request: FastifyRequest): void {
  if (isOwn(core, `http://${request.host}`)) return;

  throw new CountersignError(
    'forbidden',
    'This server does not answer under this host name. Set `url` in countersign.yaml to its public address.',
  );
}

/** For requests that a cookie vouches for. */
export function assertOwnOrigin(core: Parts<'url'>, { headers: { origin } }: FastifyRequest): void {
  if (origin !== undefined && !isOwn(core, origin))
    throw new CountersignError('forbidden', 'Requests from this origin are refused.');
}

/**
 * A server on somebody's own machine is no business of the web pages that they visit. A public one is there for
 * browser-based assistants too, unless the settings name which. Desktop apps send origins that are not http(s).
 */
export function assertMcpOrigin(
  core: Parts<'settings' | 'url'>,
  { headers: { origin } }: FastifyRequest,
): void {
  if (origin === undefined || isOwn(core, origin) || /^(?!https?:)[\w+.-]+:/i.test(origin)) return;

  const { allowedOrigins } = core.settings.mcp;
  const isPublic = !LOOPBACK_NAMES.includes(new URL(core.url()).hostname);
  if (allowedOrigins?.some((allowed) => new URL(allowed).origin === origin) ?? isPublic) return;

  throw new CountersignError(
    'forbidden',
    'Pages on this origin may not use /mcp. Add it to `mcp.allowedOrigins`.',
  );
}
