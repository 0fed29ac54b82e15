import { cpSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import seed from '../../examples/demo/seed.mjs';
import { startServer } from '../support/server.ts';

test("the demo's actions refund, wait for approval and take a file", async () => {
  const server = await startServer({ sql: '' });
  const shop = new Database(join(server.dir, 'shop.db'));
  seed(shop);
  shop.close();
  cpSync('examples/demo', server.dir, { recursive: true });
  await server.restart();

  const support = await server.person();
  const compliance = await server.person({ role: 'compliance' });
  const refund = {
    collectionName: 'orders',
    actionName: 'refund',
    recordIds: [1],
    values: { reason: 'Other', details: 'Late' },
  };
  expect((await support.post('/api/actions/execute', refund)).body.message).toBe(
    'Refunded 150.95 EUR for ORD-1001.',
  );
  expect((await support.post('/api/actions/execute', refund)).text).toContain('this one is refunded');

  const large = await server.run('Refund double charge', 3, { by: support });
  expect((await server.answer(large, { confirm: true }, compliance)).summary.output.message).toContain(
    '1198.95',
  );

  const { body: ticket } = await compliance.post('/api/actions/uploads', {
    filename: 'id.pdf',
    mimeType: 'application/pdf',
  });
  await fetch(ticket.uploadUrl, { method: 'PUT', body: 'sample' });
  const attached = await compliance.post('/api/actions/execute', {
    collectionName: 'customers',
    actionName: 'attach-document',
    recordIds: [1],
    values: { kind: 'passport', file: ticket.fileHandle },
  });
  expect(attached.body.message).toBe('Recorded id.pdf (6 bytes) for Ana Ferreira.');
});
