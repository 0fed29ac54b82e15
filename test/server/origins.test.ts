import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';

const ORIGINS = [
  'http://localhost:6274',
  'vscode-file://vscode-app',
  'https://chat.example.com',
  'https://other.example.com',
  'null',
];
const allowedOrigins = ['https://chat.example.com/'];

test.each([
  ['a local server', {}, [200, 200, 403, 403, 403]],
  ['a local server with a list', { mcp: { allowedOrigins } }, [200, 200, 200, 403, 403]],
  ['a public server', { url: 'https://flows.example.com' }, [200, 200, 200, 200, 200]],
  [
    'a public server with a list',
    { url: 'https://flows.example.com', mcp: { allowedOrigins } },
    [200, 200, 200, 403, 403],
  ],
])('%s checks the Origin of a request to /mcp', async (_, settings, expected) => {
  const server = await startServer({ settings });
  const ping = (origin) =>
    server.admin.post(
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'ping' },
      { origin, accept: 'application/json, text/event-stream' },
    );

  expect((await Promise.all(ORIGINS.map(ping))).map(({ status }) => status)).toEqual(expected);
});
