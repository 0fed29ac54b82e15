import { expect, test, vi } from 'vitest';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { throughEachDoor } from './doors.ts';

const request = (method, params = {}, id = 1) => ({ jsonrpc: '2.0', id, method, params });

test('/mcp answers in a format that the client accepts', async () => {
  const { admin } = await startServer();
  const call = request('tools/call', {
    name: 'getWorkflowRun',
    arguments: { runId: 1, waitSeconds: 1 },
    _meta: { progressToken: 1 },
  });

  for (const accept of ['application/json', '*/*', '', 'Application/*;q=0.5', '*/*, text/event-stream;q=0']) {
    const { status, body } = await admin.post('/mcp', call, { accept });
    expect([accept, status, body]).toMatchObject([
      accept,
      200,
      { id: 1, result: { _meta: { 'countersign/error': { code: 'not_found' } } } },
    ]);
  }

  const batch = await admin.post('/mcp', [request('ping'), request('ping', {}, 2)]);
  expect(batch.body.map(({ id }) => id).sort()).toEqual([1, 2]);
  expect((await admin.post('/mcp', { jsonrpc: '2.0', method: 'notifications/initialized' })).status).toBe(
    202,
  );
  expect((await admin.post('/mcp', call, { accept: 'text/event-stream' })).text).toContain('data: {');
  expect((await admin.post('/mcp', call, { accept: 'text/html' })).status).toBe(406);
});

test('/mcp refuses a faulty request in JSON-RPC', async () => {
  const { admin } = await startServer();

  for (const [sent, status, code] of [
    ['{"jsonrpc":', 400, -32700],
    ['', 400, -32700],
    [{ method: 5 }, 400, -32600],
    [[], 400, -32600],
    [request('nope'), 200, -32601],
    [request('tools/list', { cursor: 'x' }), 200, -32602],
    [request('tools/call', { name: 'listWorkflows', arguments: 5 }), 200, -32602],
  ]) {
    const answer = await admin.post('/mcp', sent);
    expect([sent, answer.status, answer.body.error?.code]).toEqual([sent, status, code]);
  }

  for (const method of ['GET', 'PUT', 'DELETE']) {
    const { status, headers } = await admin.send(method, '/mcp');
    expect([status, headers.get('allow')]).toEqual([405, 'POST']);
  }
});

const MODERN = {
  headers: {
    'mcp-protocol-version': '2026-07-28',
    'mcp-method': 'tools/call',
    'mcp-name': 'triggerWorkflow',
  },
  _meta: {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  },
};

test.for([
  ['2026', MODERN],
  ['2025', {}],
])('a waiting call of a %s client ends when it hangs up', async ([, { headers, _meta }]) => {
  const server = await startServer({ workflows: { visit: flow([VISIT]) }, runtime: false });
  const stopListening = vi.fn();
  const listen = vi.spyOn(server.core.signals, 'listen').mockReturnValue(stopListening);
  const input = { workflowId: await server.idOf('visit'), recordId: '1', waitSeconds: 55 };
  const caller = new AbortController();

  const answer = fetch(`${server.url}/mcp`, {
    method: 'POST',
    headers: {
      ...headers,
      authorization: `Bearer ${server.admin.token}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify(request('tools/call', { name: 'triggerWorkflow', arguments: input, _meta })),
    signal: caller.signal,
  });
  await expect.poll(() => listen.mock.calls).toHaveLength(1);
  expect(stopListening).not.toHaveBeenCalled();
  caller.abort();

  await expect(answer).rejects.toThrow(/aborted/);
  await expect.poll(() => stopListening.mock.calls).toHaveLength(1);
});

throughEachDoor((connect) => {
  test('an unknown tool is a protocol error', async () => {
    const assistant = await connect((await startServer()).admin);

    await expect(assistant.raw('nope')).rejects.toMatchObject({ code: -32602 });
  });
});
