import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { quoteLongNumbers } from '../../src/effects/connectors/exact-json.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { CHARGE, startBilling } from './billing.ts';

const LONG = '9007199254740993';
const inputSchema = {
  type: 'object',
  $defs: {
    Tier: { type: 'string', enum: ['gold', 'basic'], description: 'The tier' },
    Loop: { $ref: '#/$defs/Loop' },
  },
  properties: {
    id: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
    code: { type: ['string', 'null'] },
    tier: { $ref: '#/$defs/Tier' },
    size: { oneOf: [{ const: 1 }, { const: 2 }] },
    ids: { type: 'array', items: { type: 'integer' } },
    loop: { $ref: '#/$defs/Loop' },
  },
  required: ['tier'],
};

/** An MCP server with sessions. `intercept` may answer a call in its place, as a gateway would. */
async function start() {
  const tools = { sessions: new Map(), calls: [], answer: () => ({ content: [] }), intercept: undefined };

  async function openSession() {
    const server = new Server({ name: 'tools', version: '1' }, { capabilities: { tools: {} } });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void tools.sessions.set(id, transport),
      onsessionclosed: (id) => void tools.sessions.delete(id),
    });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: 'charge', inputSchema }] }));
    server.setRequestHandler(CallToolRequestSchema, () => tools.answer());
    await server.connect(transport);

    return transport;
  }

  const { url } = await listenOnLoopback(async (request, response) => {
    const body = await text(request);
    const message = body ? JSON.parse(body) : undefined;
    if (message?.method === 'tools/call' && tools.calls.push(body) && tools.intercept?.(response, message))
      return;

    const transport = tools.sessions.get(request.headers['mcp-session-id']) ?? (await openSession());
    await transport.handleRequest(request, response, message);
  });
  const end = { id: 'end', type: 'end', output: '${{ steps.charge }}' };
  const workflows = {
    charge: flow([CHARGE, end]),
    long: flow([{ ...CHARGE, arguments: { id: LONG, code: LONG, ids: [LONG] } }, end]),
    patient: flow([{ ...CHARGE, retry: { times: 1, after: '1s' } }]),
  };
  const server = await startServer({ workflows, settings: { connectors: { billing: { url } } } });

  async function run(name) {
    tools.calls = [];
    const result = await server.run(name, 1);
    await server.admin.post(`/api/runs/${result.id}/abort`);

    return result;
  }

  return { tools, server, run };
}

test('a clear refusal fails the step with its reason, and only a doubt is unknown', async () => {
  const { tools, run } = await start();

  for (const [status, body, calls, error] of [
    [401, 'Wrong key sk-1', 1, '401: it refused the credentials.'],
    [403, '{"error":{"message":"Not your account"}}', 1, '403: Not your account'],
    [404, '<html>', 2, '404.'],
    [429, 'Slow down', 1, '429: Slow down'],
  ]) {
    tools.intercept = (response) => response.writeHead(status).end(body);
    expect(lastEntry(await run('charge')).context).toEqual({
      error: `The connector "billing" answered ${error}`,
    });
    expect(tools.calls).toHaveLength(calls);
  }

  tools.intercept = (response) => response.writeHead(429, { 'retry-after': '3600' }).end();
  expect(lastEntry(await run('patient')).context.waitingFor).toBe('retry');

  tools.intercept = (response) => tools.calls.length === 1 && response.writeHead(404).end();
  expect((await run('charge')).runState).toBe('finished');

  tools.intercept = undefined;
  tools.answer = () => Promise.reject(new Error('The ledger is closed'));
  expect(lastEntry(await run('patient')).context).toEqual({
    awaitingInputReason: 'outcome-unknown',
    error: expect.stringContaining('The ledger is closed'),
  });

  tools.intercept = (response) => response.writeHead(502).end();
  expect(lastEntry(await run('charge')).context.awaitingInputReason).toBe('outcome-unknown');
  expect(tools.sessions.size).toBe(0);
});

test('arguments, resources and long numbers are kept, and each session is ended', async () => {
  const { tools, server, run } = await start();

  expect((await server.admin.get('/api/connectors/billing/tools')).body.items[0].form).toEqual({
    id: { type: 'number', required: false },
    code: { type: 'string', required: false },
    tier: { type: 'string', required: true, enum: ['gold', 'basic'], description: 'The tier' },
    size: { type: 'number', required: false, enum: [1, 2] },
  });

  tools.answer = () => ({
    content: [
      { type: 'text', text: 'Charged' },
      { type: 'resource', resource: { uri: 'receipt:1', text: 'Paid in full' } },
      { type: 'resource', resource: { uri: 'receipt:2', blob: 'AAAA' } },
      { type: 'resource_link', uri: 'receipt:3', name: 'Copy' },
    ],
  });
  expect((await run('charge')).summary.output).toMatchObject({
    text: 'Charged\nPaid in full',
    attachments: [{ uri: 'receipt:1' }, { data: 'AAAA' }, { uri: 'receipt:3', name: 'Copy' }],
  });

  for (const [type, frame] of [
    ['application/json', (json) => json],
    ['text/event-stream', (json) => `id: ${LONG}\r\ndata: ${json}\r\n\r\n`],
  ]) {
    tools.intercept = (response, { id }) =>
      response
        .writeHead(200, { 'content-type': type })
        .end(
          frame(
            `{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":{"id":${LONG},"n":1.5}}}`,
          ),
        );
    expect((await run('long')).summary.output.result).toEqual({ id: LONG, n: 1.5 });
    for (const sent of [`"id":${LONG}`, `"code":"${LONG}"`, `"ids":[${LONG}]`])
      expect(tools.calls[0]).toContain(sent);
  }
  expect(tools.sessions.size).toBe(0);
});

test('only a number that would be rounded is quoted', () => {
  const same = `["a\\" ${LONG}", 9007199254740991, 0.30000000000000004, 1.50000000000000000000, 1e21, true]`;

  expect(quoteLongNumbers(same)).toBe(same);
  expect(quoteLongNumbers(`[-${LONG}, 98765432109876.54321]`)).toBe(`["-${LONG}", "98765432109876.54321"]`);
});

test('a user signs in with a fixed client, at the server and for the scope that the challenge names', async () => {
  const client = { clientId: 'ours', clientSecret: 'client-secret' };
  const { billing, settings } = await startBilling({ oauth: true, client });
  const server = await startServer({ workflows: { charge: flow([CHARGE]) }, settings });

  const { authorizationUrl } = (await server.admin.post('/api/connectors/billing/sign-in')).body;
  const { state, ...asked } = Object.fromEntries(new URL(authorizationUrl).searchParams);
  expect(asked).toMatchObject({
    client_id: 'ours',
    scope: 'charge',
    redirect_uri: `${server.url}/connectors/billing/callback`,
  });
  await server.admin.post('/api/connectors/billing/code', { code: 'the-code', state });

  billing.accessToken = 'expired';
  expect((await server.run('charge', 1)).runState).toBe('finished');
});
