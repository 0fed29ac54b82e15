import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

const REVISION = '2026-07-28';
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': REVISION,
  'io.modelcontextprotocol/clientInfo': { name: 'load', version: '1' },
  'io.modelcontextprotocol/clientCapabilities': {},
};

const TIMEOUT_MS = 60_000;

const agent = new Agent({ keepAlive: true });

export async function send(port, token, method, path, { body, headers } = {}) {
  const response = await new Promise((resolve, reject) => {
    const options = {
      agent,
      timeout: TIMEOUT_MS,
      host: '127.0.0.1',
      port,
      method,
      path,
      headers: { authorization: `Bearer ${token}`, ...headers },
    };
    const sent = request(options, resolve).on('error', reject);
    sent.on('timeout', () => sent.destroy(new Error(`${method} ${path} got no answer`)));
    sent.end(body && JSON.stringify(body));
  });
  const answer = await text(response);
  if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${response.statusCode} ${answer}`);

  return JSON.parse(answer);
}

/** One `tools/call` on /mcp, written by hand so that the load's own process leaves the cores to the server. */
export async function callTool(port, token, name, input) {
  const { result, error } = await send(port, token, 'POST', '/mcp', {
    body: {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: input, _meta: ENVELOPE },
    },
    headers: {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': REVISION,
      'mcp-method': 'tools/call',
      'mcp-name': name,
    },
  });
  if (error || result.isError) throw new Error(error?.message ?? result.content[0].text);

  return result.structuredContent;
}
