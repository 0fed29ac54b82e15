import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as FirstTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import Database from 'better-sqlite3';
import { expect, inject, test } from 'vitest';
import { stringify } from 'yaml';
import { copyChinook, hasChinook } from '../support/chinook.ts';
import { httpClient, mcpClient, overHttp } from '../support/clients.ts';
import { addUserTo, countersignAlone, spawnServer } from '../support/command.ts';
import { hasPostgres, queryPostgres } from '../support/postgres.ts';

const NAMES = {
  sqlite: { collection: 'Invoice', field: 'BillingState' },
  postgres: { collection: 'invoice', field: 'billing_state' },
};

async function stateOfInvoice(url, id) {
  if (url.startsWith('postgres'))
    return (await queryPostgres(url, `select billing_state from invoice where invoice_id = ${id}`))[0]
      .billing_state;

  const database = new Database(url.slice('sqlite:'.length));
  const state = database.prepare('select BillingState from Invoice where InvoiceId = ?').pluck().get(id);
  database.close();

  return state;
}

async function bothClients(url, token) {
  const first = new FirstClient({ name: 'first', version: '1' });
  await first.connect(
    new FirstTransport(new URL(`${url}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  );
  const { client: second } = await mcpClient(overHttp(url, token));
  expect(second.getNegotiatedProtocolVersion()).toBe('2026-07-28');

  return [first, second];
}

test.for(['sqlite', 'postgres'])(
  'from init to a changed invoice, on a copy of the Chinook sample database in %s',
  async (dialect, { skip }) => {
    skip(!hasChinook || (dialect === 'postgres' && !hasPostgres), 'Chinook or PostgreSQL is absent');
    const database = await copyChinook(dialect);
    const dir = mkdtempSync(join(inject('scratchFolder'), 'project-'));
    const { collection, field } = NAMES[dialect];
    const steps = [
      { id: 'flag', type: 'update-data', set: { [field]: 'Checked' } },
      { id: 'end', type: 'end' },
    ];

    expect((await countersignAlone(['init', '--database', database, '--dir', dir])).code).toBe(0);
    writeFileSync(
      join(dir, 'workflows/invoice.yaml'),
      stringify({ name: 'Check invoice', collection, steps }),
    );
    expect((await countersignAlone(['check', '--dir', dir])).code).toBe(0);

    const tokenFor = await addUserTo(dir, 'admin@example.com');
    const server = await spawnServer(dir);
    const person = httpClient(() => server.url, await tokenFor('api'));
    const clients = await bothClients(server.url, await tokenFor('assistant'));
    const call = async (client, name, input = {}) =>
      JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);

    for (const client of clients) expect(await call(client, 'listWorkflows')).toEqual([]);

    const { id } = (await person.get('/api/workflows')).body.items.find(
      ({ name }) => name === 'Check invoice',
    );
    await person.patch(`/api/workflows/${id}/triggers`, { mcp: true, fallbackInbox: 'reviews' });

    for (const [index, client] of clients.entries()) {
      const recordId = String(index + 1);
      await client.listTools();
      expect(await call(client, 'listWorkflows')).toEqual([
        { workflowId: id, name: 'Check invoice', collectionName: collection },
      ]);

      const { runId } = await call(client, 'triggerWorkflow', { workflowId: id, recordId });
      expect(await call(client, 'getWorkflowRun', { runId, waitSeconds: 20 })).toMatchObject({
        runState: 'started',
        summary: { status: 'waiting' },
      });
      expect(await stateOfInvoice(database, recordId)).toBeNull();

      await person.post(`/api/runs/${runId}/answer`, { stepIndex: 0, confirm: true });
      expect((await call(client, 'getWorkflowRun', { runId, waitSeconds: 20 })).runState).toBe('finished');
      expect(await stateOfInvoice(database, recordId)).toBe('Checked');
      await client.close();
    }

    expect((await server.kill()).code).toBe(0);
  },
);
