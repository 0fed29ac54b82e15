import { type AuthInfo, createMcpHandler, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { type Actor, refusedIdentity } from '../../access/actor.ts';
import { displayNameOf } from '../../access/assistant-name.ts';
import { isOAuthToken } from '../../access/tokens.ts';
import type { Core } from '../../core.ts';
import { hasCode, toSafeError } from '../../errors.ts';
import { allowedTools, isToolEnabled, missingScopes } from '../../operations/authorize.ts';
import { callAs } from '../../operations/dispatch.ts';
import { toolNamed } from '../../operations/registry.ts';
import type { ToolBackend } from '../mcp/backend.ts';
import { createToolServer } from '../mcp/server.ts';
import { ledgerInStore } from '../mcp/task-ledger.ts';
import { challenge } from '../oauth/metadata.ts';
import { openToAnyOrigin } from './cors.ts';
import { actorOfToken, bearerOf } from './credentials.ts';
import { sendError, translate } from './errors.ts';
import { RequestUntilHangUp } from './hang-up.ts';
import { assertMcpOrigin } from './hosts.ts';
import { ACCEPT_BOTH, asJson, formatFor } from './mcp-accept.ts';

/** JSON-RPC leaves this code to the server. The SDK gives it for faults of the HTTP request. */
const TRANSPORT_ERROR = -32000;

interface Message {
  method?: unknown;
  params?: { name?: unknown; _meta?: { 'io.modelcontextprotocol/clientInfo'?: { name?: unknown } } };
}

/** A token's name was given by a person. Without one, the log takes the name that the assistant gives itself. */
function assistantName(actor: Actor, message: Message | undefined): string {
  const claimed = message?.params?._meta?.['io.modelcontextprotocol/clientInfo']?.name;

  return actor.client ?? displayNameOf(claimed) ?? `token ${actor.tokenId}`;
}

/** An OAuth client can ask its person for more, and does so on an HTTP 403 that names all the scopes it needs. */
async function assertScopes(
  core: Core,
  actor: Actor,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<void> {
  const message = request.body as Message | undefined;
  const tool = message?.method === 'tools/call' && toolNamed(message.params?.name);
  const missing =
    tool && isToolEnabled(core.settings, tool.access.tool) ? missingScopes(actor, tool.access) : [];
  if (!tool || missing.length === 0) return;

  reply.header(
    'www-authenticate',
    challenge(core, request.host, 'insufficient_scope', [...actor.scopes, ...missing]),
  );
  // The dispatcher refuses the call before it reads any input, and records the refusal.
  await callAs(core, actor)(tool, {});
}

async function backendFor(core: Core, request: FastifyRequest, reply: FastifyReply): Promise<ToolBackend> {
  const message = request.body as Message | undefined;
  const secret = bearerOf(request);
  const tasks = ledgerInStore(core.store);

  try {
    const holder = await actorOfToken(core, request);
    if (holder.credential !== 'assistant' && holder.credential !== 'api') throw refusedIdentity();

    const actor: Actor = { ...holder, channel: 'mcp', client: assistantName(holder, message) };
    if (isOAuthToken(secret)) await assertScopes(core, actor, request, reply);

    return { tasks, call: callAs(core, actor), allowedTools: async () => allowedTools(core.settings, actor) };
  } catch (thrown) {
    if (hasCode(thrown, 'unauthenticated')) {
      reply.header('www-authenticate', challenge(core, request.host, secret ? 'invalid_token' : undefined));
    }

    const error = toSafeError(thrown);
    if (!error.retryable || message?.method !== 'tools/call') throw thrown;

    // A model never sees an HTTP status, so a store that is down has to reach it as the tool's result.
    core.log.error({ err: error.cause }, 'A token could not be checked');

    return { tasks, call: () => Promise.reject(error), allowedTools: () => Promise.reject(error) };
  }
}

function refuse(reply: FastifyReply, status: number, code: number, message: string): FastifyReply {
  return reply.status(status).send({ jsonrpc: '2.0', id: null, error: { code, message } });
}

/** Fastify would send any `Response` in chunks, which takes several writes where one will do. */
async function sendResponse(reply: FastifyReply, response: Response): Promise<FastifyReply> {
  if (!response.headers.get('content-type')?.startsWith('application/json')) return reply.send(response);

  const body = Buffer.from(await response.arrayBuffer());

  return reply.status(response.status).headers(Object.fromEntries(response.headers)).send(body);
}

/** Needs a scope of its own, which it opens to other origins. */
export function routeMcp(app: FastifyInstance, core: Core): void {
  const handler = createMcpHandler(
    ({ authInfo }) => createToolServer(authInfo?.extra?.backend as ToolBackend),
    {
      onerror: (err) => core.log.debug({ err }, 'An MCP request was refused'),
    },
  );

  openToAnyOrigin(app, ['/mcp']);
  app.addHook('preClose', () => handler.close());
  app.setErrorHandler<FastifyError>((thrown, request, reply) => {
    if (!String(thrown.code).startsWith('FST_ERR_CTP_')) return sendError(core, thrown, request, reply);

    const { status, message } = translate(thrown);

    return refuse(reply, status, status === 400 ? ProtocolErrorCode.ParseError : TRANSPORT_ERROR, message);
  });
  app.route({
    method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    url: '/mcp',
    async handler(request, reply) {
      assertMcpOrigin(core, request);

      const authInfo: AuthInfo = {
        token: '',
        clientId: '',
        scopes: [],
        extra: { backend: await backendFor(core, request, reply) },
      };
      const { method, headers, body } = request;
      if (method !== 'POST')
        return refuse(reply.header('allow', 'POST'), 405, TRANSPORT_ERROR, 'Method not allowed.');

      const format = formatFor(headers.accept);
      const isEndless = (body as Message | undefined)?.method === 'subscriptions/listen';
      if (!format || (format === 'json' && isEndless))
        return refuse(reply, 406, TRANSPORT_ERROR, `Send the header "Accept: ${ACCEPT_BOTH}".`);

      const asked = new RequestUntilHangUp(`${core.url()}/mcp`, reply, {
        method,
        headers: { ...(headers as Record<string, string>), accept: ACCEPT_BOTH },
      });

      const response = await handler.fetch(asked, { authInfo, parsedBody: body });

      return sendResponse(reply, format === 'json' ? await asJson(response, Array.isArray(body)) : response);
    },
  });
}
