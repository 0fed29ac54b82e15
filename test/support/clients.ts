import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/client/validators/ajv';
import { sharedValidators } from './validators.ts';

const jsonSchemaValidator = sharedValidators(new AjvJsonSchemaValidator());

export function httpClient(url: () => string, token?: string) {
  async function send(method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(path.startsWith('http') ? path : url() + path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json') && text !== '';

    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  return {
    token,
    send,
    get: (path: string, headers?) => send('GET', path, undefined, headers),
    post: (path: string, body?: unknown, headers?) => send('POST', path, body, headers),
    patch: (path: string, body?: unknown) => send('PATCH', path, body),
    put: (path: string, body?: unknown) => send('PUT', path, body),
  };
}

/** The official 2.x client, with shorthands that unwrap a tool's result. */
export async function mcpClient(transport, options = {}) {
  const client = new Client(
    { name: 'test-assistant', version: '1' },
    { versionNegotiation: { mode: 'auto' }, jsonSchemaValidator, ...options },
  );
  await client.connect(transport);

  return withShorthands(client);
}

export function withShorthands(client) {
  const raw = (name: string, input = {}) => client.callTool({ name, arguments: input });

  return {
    client,
    raw,
    /** The JSON of the first text block. Throws if the tool answered with an error. */
    async call(name: string, input = {}) {
      const { isError, content } = await raw(name, input);
      if (isError) throw new Error(`${name} failed: ${content[0].text}`);

      return JSON.parse(content[0].text);
    },
    /** Throws unless the tool answered with an error. */
    async refusal(name: string, input = {}) {
      const { isError, content, _meta } = await raw(name, input);
      if (!isError) throw new Error(`${name} succeeded: ${content[0].text}`);

      return { text: content[0].text, ..._meta['countersign/error'] };
    },
  };
}

export function overHttp(url: string, token: string) {
  return new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
}
