import { text } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { listenOnLoopback } from '../support/loopback.ts';

/** An outside MCP server with one tool, `charge`, behind a fixed header or its own small OAuth server. */
export async function startBilling({ oauth = false, client = undefined } = {}) {
  const billing = {
    url: '',
    calls: [],
    onCall: async (_response) => {},
    accessToken: 'fixed-secret',
    refreshToken: undefined,
  };
  let issued = 0;

  function toolServer(response) {
    const server = new McpServer({ name: 'billing', version: '1' });
    const inputSchema = z.object({ customer: z.string(), amount: z.number() });

    server.registerTool('charge', { inputSchema }, async (input, { mcpReq }) => {
      billing.calls.push({ ...input, key: mcpReq._meta['countersign/idempotencyKey'] });
      await billing.onCall(response);
      if (input.amount < 0)
        return { isError: true, content: [{ type: 'text', text: 'The amount is negative.' }] };

      return {
        content: [{ type: 'text', text: 'Charged' }],
        structuredContent: { receipt: billing.calls.length },
      };
    });

    return server;
  }

  function token(form) {
    const isValid =
      form.get('grant_type') === 'refresh_token'
        ? form.get('refresh_token') === billing.refreshToken
        : form.get('code') === 'the-code';
    if (!isValid) return [400, { error: 'invalid_grant' }];

    issued += 1;
    Object.assign(billing, {
      accessToken: `access-secret-${issued}`,
      refreshToken: `refresh-secret-${issued}`,
    });

    return [
      200,
      { token_type: 'Bearer', access_token: billing.accessToken, refresh_token: billing.refreshToken },
    ];
  }

  const oauthRoutes = {
    [client ? '/about' : '/.well-known/oauth-protected-resource/mcp']: () => [
      200,
      { resource: billing.url, authorization_servers: [url] },
    ],
    '/.well-known/oauth-authorization-server': () => [
      200,
      {
        issuer: url,
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
        registration_endpoint: client ? undefined : `${url}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      },
    ],
    '/register': (body) => [201, { ...JSON.parse(body), client_id: 'countersign' }],
    '/token': (body, { authorization }) =>
      client && authorization !== `Basic ${btoa(`${client.clientId}:${client.clientSecret}`)}`
        ? [401, { error: 'invalid_client' }]
        : token(new URLSearchParams(body)),
  };

  const { url } = await listenOnLoopback(async (request, response) => {
    const { method, headers } = request;
    const body = await text(request);
    const [status, answer] = (oauth && oauthRoutes[request.url]?.(body, headers)) || [401, {}];
    if (headers.authorization !== `Bearer ${billing.accessToken}` || request.url !== '/mcp') {
      if (client)
        response.setHeader('www-authenticate', `Bearer resource_metadata="${url}/about", scope="charge"`);

      return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    }

    const reply = await createMcpHandler(() => toolServer(response)).fetch(
      new Request(billing.url, { method, headers, body: body || undefined }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  billing.url = `${url}/mcp`;

  const connector = oauth
    ? { url: billing.url, oauth, ...client }
    : { url: billing.url, headers: { Authorization: 'Bearer fixed-secret' } };

  return { billing, settings: { connectors: { billing: connector } } };
}

export const CHARGE = {
  id: 'charge',
  type: 'mcp-server',
  mode: 'auto',
  connector: 'billing',
  tool: 'charge',
  arguments: { customer: '${{ record.name }}', amount: 5 },
};
