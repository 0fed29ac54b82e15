import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { describe, onTestFinished } from 'vitest';
import { withShorthands } from './clients.ts';
import { sharedValidators } from './validators.ts';

const jsonSchemaValidator = sharedValidators(new AjvJsonSchemaValidator());

async function firstGeneration(server, person, options = {}) {
  const http = await person.withToken('assistant', options);
  const client = new Client({ name: 'test-assistant', version: '1' }, { jsonSchemaValidator });
  const requestInit = { headers: { authorization: `Bearer ${http.token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  // Having listed the tools, it checks each result against its output schema.
  await client.listTools();

  return { ...withShorthands(client), http };
}

/** Declares the same tests for the official client in its versions 1 and 2. */
export function throughBothClients(declare: (connect: typeof firstGeneration) => void) {
  describe('through client 1', () => declare(firstGeneration));
  describe('through client 2', () => declare((_server, person, options) => person.assistant(options)));
}
