import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Core } from '../../core.ts';
import { Consents } from './consent.ts';
import { createProvider } from './provider.ts';

export interface AuthorizationServer {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  consents: Consents;
}

/** Importing this module loads oidc-provider, so it is imported at the first request that needs it. */
export function createAuthorizationServer(core: Core): AuthorizationServer {
  const provider = createProvider(core);

  return { handle: provider.callback(), consents: new Consents(core, provider) };
}
