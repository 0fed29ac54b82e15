import type { ClientCapabilities, ServerContext } from '@modelcontextprotocol/server';

/** From revision 2026-07-28 on, each request says what its client can do. */
export function capabilitiesOf({ mcpReq }: ServerContext): ClientCapabilities | undefined {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;

  return envelope?.['io.modelcontextprotocol/clientCapabilities'];
}
