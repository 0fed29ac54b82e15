import { type AuthInfo, createMcpHandler } from '@modelcontextprotocol/server';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Actor, refusedIdentity } from '../access/actor.ts';
import { authenticate } from '../access/tokens.ts';
import { toSafeError } from '../errors.ts';
import type { ToolBackend } from '../mcp/backend.ts';
import { createToolServer } from '../mcp/server.ts';
import { allowedTools } from '../operations/authorize.ts';
import { callAs } from '../operations/dispatch.ts';
import type { Core } from '../orchestrator/core.ts';
import { bearerOf } from './credentials.ts';
import { assertOwnOrigin } from './hosts.ts';
import { hangUpOf } from './operation-routes.ts';

interface Message {
  method?: unknown;
  params?: { _meta?: { 'io.modelcontextprotocol/clientInfo'?: { name?: unknown } } };
}

/** A token's name was given by a person. Without one, the log takes the name that the assistant gives itself. */
function assistantName(actor: Actor, message: Message | undefined): string {
  const claimed = message?.params?._meta?.['io.modelcontextprotocol/clientInfo']?.name;

  return actor.client ?? (typeof claimed === 'string' ? claimed.slice(0, 100) : `token ${actor.tokenId}`);
}

async function backendFor(core: Core, request: FastifyRequest): Promise<ToolBackend> {
  const message = request.body as Message | undefined;

  try {
    const holder = await authenticate(core.store, bearerOf(request), core.now());
    if (holder.credential !== 'assistant' && holder.credential !== 'api') throw refusedIdentity();

    const actor: Actor = { ...holder, channel: 'mcp', client: assistantName(holder, message) };

    return { call: callAs(core, actor), allowedTools: async () => allowedTools(core.settings, actor) };
  } catch (thrown) {
    const error = toSafeError(thrown);
    if (!error.retryable || message?.method !== 'tools/call') throw thrown;

    // A model never sees an HTTP status, so a store that is down has to reach it as the tool's result.
    core.log.error({ err: error.cause }, 'A token could not be checked');

    return { call: () => Promise.reject(error), allowedTools: () => Promise.reject(error) };
  }
}

export function routeMcp(app: FastifyInstance, core: Core): void {
  const handler = createMcpHandler(
    ({ authInfo }) => createToolServer(authInfo?.extra?.backend as ToolBackend),
    {
      onerror: (err) => core.log.debug({ err }, 'An MCP request was refused'),
    },
  );

  app.addHook('preClose', () => handler.close());
  app.route({
    method: ['GET', 'POST', 'DELETE'],
    url: '/mcp',
    async handler(request, reply) {
      assertOwnOrigin(core, request);

      const authInfo: AuthInfo = {
        token: '',
        clientId: '',
        scopes: [],
        extra: { backend: await backendFor(core, request) },
      };
      const { method, headers } = request;
      const asked = new Request(`${core.url()}/mcp`, {
        method,
        headers: headers as Record<string, string>,
        signal: hangUpOf(reply),
      });

      return handler.fetch(asked, { authInfo, parsedBody: request.body });
    },
  });
}
