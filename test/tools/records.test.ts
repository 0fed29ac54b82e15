import { expect, test } from 'vitest';
import { createDatabase } from '../data/databases.ts';
import { hasMariadb, queryMariadb } from '../support/mariadb.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { breakLog } from '../support/stores.ts';
import { on, startWithActions, VISIT_ACTION } from './company.ts';

const customers = { collectionName: 'customers' };

test('a model discovers names from refusals, and may send any argument as text', async () => {
  const server = await startServer();
  const { call, refusal } = await server.admin.assistant();

  expect((await refusal('describeCollection', { collectionName: '?' })).text).toContain(
    'customers, ledgers, orders, vouchers',
  );
  expect(
    (await refusal('list', { ...customers, filters: { field: 'name', operator: 'Is' } })).text,
  ).toContain('IContains');
  expect((await refusal('list', { ...customers, fields: ['nom'] })).text).toContain('id, name, country');
  expect((await refusal('list', { ...customers, pagination: { size: 201 } })).text).toContain('200');
  expect((await refusal('list', { ...customers, filter: {} })).code).toBe('invalid_input');

  expect(
    await call('list', {
      ...customers,
      filters:
        '{"aggregator":"And","conditions":[{"field":"risk","operator":"GreaterThan","value":"50"},{"field":"name","operator":"LongerThan","value":"3"}]}',
      sort: { field: 'risk', ascending: 'false' },
      pagination: { size: '1', number: '2' },
      enableCount: 'true',
      search: null,
    }),
  ).toMatchObject({ recordIds: ['3'], totalCount: 2 });
  expect(
    (await call('list', { ...customers, sort: { field: 'risk' }, pagination: { size: null } })).recordIds,
  ).toEqual(['2', '3', '1']);
  expect((await call('list', { collectionName: 'ledgers' })).recordIds).toEqual([
    '9007199254740992',
    '9007199254740993',
  ]);
});

test('a long value is cut in lists, behind relations too, and whole when a person opens the record', async () => {
  const server = await startServer();
  const { call, http } = await server.admin.assistant();
  const note = 'x'.repeat(5000);
  const cut = `${'x'.repeat(2000)}… [cut: 3000 more characters]`;

  expect((await call('update', { ...customers, recordId: 1, attributes: { note } })).record.note).toBe(cut);
  expect(await call('list', { collectionName: 'orders', fields: ['customer:note'] })).toEqual(
    await call('list', { collectionName: 'orders', fields: ['customer@@@note'] }),
  );
  expect((await call('list', { collectionName: 'orders', fields: ['customer@@@note'] })).records[0]).toEqual({
    customer: { note: cut },
  });

  const path = '/api/data/record?collectionName=customers&recordId=01';
  expect((await server.admin.get(path)).body).toMatchObject({
    id: '1',
    label: 'Ana Sample',
    values: { note },
  });
  expect((await http.get(path)).status).toBe(403);
});

test('a person browses collections and segments, and any text is an id', async () => {
  const server = await startServer();
  const { admin } = server;

  expect((await admin.get('/api/data/collections')).body.items[0]).toMatchObject({
    name: 'customers',
    primaryKey: ['id'],
    segments: ['unverified'],
  });
  expect(
    (await admin.post('/api/data/list', { ...customers, segment: 'unverified' })).body.recordIds,
  ).toEqual(['1', '2']);
  expect((await admin.post('/api/data/list', { ...customers, segment: 'all' })).text).toContain('unverified');

  await admin.post('/api/data/create', { collectionName: 'vouchers', attributes: { code: '../a' } });
  expect((await admin.get('/api/data/record?collectionName=vouchers&recordId=..%2Fa')).body.id).toBe('../a');
  expect((await server.activity('type=write'))[0]).toMatchObject({
    label: 'created a record of "vouchers"',
    channel: 'api',
  });
});

test('each write leaves one entry, with its values and its outcome', async () => {
  const server = await startServer();
  const { call, refusal } = await server.admin.assistant();
  const support = await (await server.person()).assistant();

  await call('update', { ...customers, recordId: '002', attributes: { risk: 11 } });
  expect(await refusal('create', { collectionName: 'vouchers', attributes: { code: '7' } })).toMatchObject({
    code: 'constraint_violation',
    text: expect.stringContaining('"code"'),
  });
  expect((await support.refusal('update', { ...customers, recordId: 2, attributes: { risk: 0 } })).code).toBe(
    'forbidden',
  );

  expect((await server.activity('type=write&channel=mcp')).reverse()).toMatchObject([
    {
      label: 'updated risk via MCP',
      status: 'completed',
      recordIds: ['2'],
      changes: [{ before: { risk: 10 }, after: { risk: 11 } }],
    },
    { action: 'create', status: 'failed' },
    { label: 'tried to update a record of "customers" via MCP', status: 'failed' },
  ]);
});

test.for(['rejects', 'drops'] as const)('nothing is written while the log %s entries', async (how) => {
  const server = await startWithActions([VISIT_ACTION]);
  const { call, refusal } = await server.admin.assistant();
  const junior = await (await server.person({ role: 'junior' })).assistant();
  const { approvalRequestId } = await junior.call('executeAction', on('visit'));
  server.shop.exec(
    'alter table customers add referrer_id integer references customers (id); update customers set referrer_id = 3',
  );
  await server.core.database.refresh();

  const before = server.shop.serialize();
  const link = { ...customers, parentRecordId: 1, relationName: 'referrer' };
  await breakLog(server, how);

  for (const [tool, input] of Object.entries({
    create: { ...customers, attributes: { name: 'New' } },
    update: { ...customers, recordId: 1, attributes: { risk: 1 } },
    delete: { collectionName: 'orders', recordIds: [1] },
    associate: { ...link, targetRecordId: 2 },
    dissociate: { ...link, targetRecordIds: [3] },
    executeAction: on('visit'),
    requestActionFileUpload: { filename: 'a.txt', mimeType: 'text/plain' },
  })) {
    expect(await refusal(tool, input), tool).toMatchObject({
      code: 'unavailable',
      text: expect.not.stringContaining('internal'),
    });
  }
  expect(
    (await server.admin.post(`/api/approvals/${approvalRequestId}/decision`, { decision: 'approve' })).status,
  ).toBe(503);

  expect(server.shop.serialize().equals(before)).toBe(true);
  expect((await server.admin.get('/api/approvals')).body.items).toMatchObject([{ status: 'pending' }]);
  expect((await call('list', customers)).records).toHaveLength(3);
});

test('a changed schema is picked up without a restart', async () => {
  const server = await startServer();
  const { call, raw } = await server.admin.assistant();
  server.shop.exec(
    "create table notes (id integer primary key, body text); insert into notes values (1, 'Hi'); alter table orders drop column status",
  );

  await expect
    .poll(async () => (await raw('list', { collectionName: 'notes' })).structuredContent?.records, {
      timeout: 15_000,
      interval: 200,
    })
    .toEqual([{ id: 1, body: 'Hi' }]);
  expect((await call('list', { collectionName: 'orders' })).records[0]).toEqual({
    id: 1,
    customer_id: 1,
    total: '20.00',
  });
});

test('a field that is hidden later, in another letter case, is gone from records and from the log', async () => {
  const server = await startServer();
  await server.admin.post('/api/data/update', { ...customers, recordId: 1, attributes: { note: 'private' } });
  server.writeSettings({ collections: { Customers: { hiddenFields: ['NOTE'] } } });
  await server.restart();

  expect((await server.admin.post('/api/data/list', customers)).text).toMatch(/^(?!.*private).*Ana Sample/);
  expect((await server.activity('type=write&collectionName=customers'))[0].changes).toEqual([
    { collection: 'customers', recordId: '1', before: {}, after: {} },
  ]);
});

test('a field that is hidden later is gone from what a parked run has stored', async () => {
  const steps = [
    { id: 'read', type: 'get-data' },
    { id: 'rename', type: 'update-data', mode: 'auto', set: { name: 'Ana Other' } },
    { id: 'order', type: 'load-related-record', relation: 'orders' },
    { id: 'end', type: 'end', output: '${{ steps.read }}' },
  ];
  const server = await startServer({ workflows: { pick: flow(steps) } });
  const parked = await server.run('pick', 1);
  const detail = async () => (await server.admin.get(`/api/runs/${parked.id}/detail`)).body;
  const stored = async () => JSON.stringify([(await detail()).steps, (await detail()).task]);
  expect(await stored()).toMatch(/Ana Sample.*Ana Other.*1500/);

  server.writeSettings({
    collections: { customers: { hiddenFields: ['name'] }, orders: { hiddenFields: ['total'] } },
  });
  await server.restart();
  expect(await stored()).not.toMatch(/Ana|1500/);

  const { output } = (await server.answer(parked, { answer: '2' })).summary;
  expect([output.country, output.name]).toEqual(['PT', undefined]);
});

test.skipIf(!hasMariadb)('a workflow writes to MariaDB, with a receipt', async () => {
  const database = await createDatabase(
    'mysql',
    'create table customers (id $serial, visits integer); insert into customers values (1, 4)',
  );
  const server = await startServer({
    workflows: { visit: flow([VISIT]) },
    settings: { database, collections: {} },
  });
  const { call } = await server.admin.assistant();

  expect(
    await call('triggerWorkflow', { workflowId: await server.idOf('visit'), recordId: 1, waitSeconds: 20 }),
  ).toMatchObject({ runState: 'finished' });
  expect((await call('list', customers)).records).toEqual([{ id: 1, visits: 5 }]);
  expect(await queryMariadb(database, 'select * from countersign_receipts')).toHaveLength(1);
});
