import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';

const EVERYTHING = { '*': { can: ['read'] } };
const ACTIONS = `export default ['refund', 'greet'].map((name) => ({ name, collection: 'customers', run: () => 'Done' }));`;

const list = (person, collectionName: string) => person.post('/api/data/list', { collectionName });
const execute = (person, actionName: string) =>
  person.post('/api/actions/execute', { collectionName: 'customers', actionName, recordIds: [1] });

test('a role with a rule for no collection gets nothing from "*", until that collection exists', async () => {
  const admin = { collections: { ...EVERYTHING, custmers: { can: [] }, orders: { can: ['read'] } } };
  const server = await startServer({ settings: { roles: { admin, support: { collections: EVERYTHING } } } });

  expect(await list(server.admin, 'customers')).toMatchObject({
    status: 403,
    text: expect.stringMatching(/custmers.*no such collection/),
  });
  expect((await list(server.admin, 'orders')).status).toBe(200);
  expect((await list(await server.person(), 'customers')).status).toBe(200);

  server.shop.exec('create table custmers (id integer primary key)');
  await expect
    .poll(async () => (await list(server.admin, 'customers')).status, { timeout: 15_000 })
    .toBe(200);
});

test('a rule for a table that is left out is no misspelling', async () => {
  const sql = 'create table customers (id integer primary key); create table log (line text)';
  const admin = { collections: { ...EVERYTHING, log: { can: [] } } };
  const server = await startServer({ sql, settings: { roles: { admin }, collections: {} } });

  expect((await list(server.admin, 'customers')).status).toBe(200);
});

test('a role with a rule for no action gets no action from "*"', async () => {
  const trigger = { can: ['trigger'] };
  const actions = { '*': trigger, refnud: { ...trigger, requireApproval: true }, greet: trigger };
  const settings = { roles: { admin: { collections: EVERYTHING, actions } } };
  const { admin } = await startServer({ settings, files: { 'actions.mjs': ACTIONS } });

  expect(await execute(admin, 'refund')).toMatchObject({
    status: 403,
    text: expect.stringMatching(/refnud.*no such action/),
  });
  expect((await execute(admin, 'greet')).body.success).toBe(true);
});

test.each([
  ['field', { customers: { hiddenFields: ['ntoe'] } }],
  ['collection', { people: { hiddenFields: ['note'] } }],
  ['collection and field', { custmers: { hiddenFields: ['ntoe'] } }],
])('a hidden field with a misspelt %s closes what it may have meant', async (_, collections) => {
  const server = await startServer();
  const update = { collectionName: 'customers', recordId: 1, attributes: { note: 'private' } };
  expect((await server.admin.post('/api/data/update', update)).status).toBe(200);
  server.writeSettings({ collections });
  await server.restart();

  const refused = await list(server.admin, 'customers');
  expect([refused.status, refused.text]).toEqual([404, expect.stringContaining('hiddenFields')]);
  expect(JSON.stringify(await server.activity())).not.toContain('private');
  expect((await list(server.admin, 'orders')).status).toBe(200);
});
