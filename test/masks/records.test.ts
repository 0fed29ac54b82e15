import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { ACTIONS, SETTINGS, SQL } from './company.ts';

const start = (settings = {}) =>
  startServer({ sql: SQL, settings: { ...SETTINGS, ...settings }, files: { 'actions.mjs': ACTIONS } });
const customers = { collectionName: 'customers' };
const is = (field: string, value, operator = 'Equal') => ({ field, operator, value });
const ana = async (person) =>
  (await person.get('/api/data/record?collectionName=customers&recordId=1')).body.values;

test('a role reveals a field to its people and to their assistants apart', async () => {
  const server = await start();
  const mailer = await server.person({ role: 'mailer' });
  const { records } = await (await mailer.assistant()).call('list', customers);

  expect(await ana(await server.person())).toMatchObject({ iban: '••••3000', email: '••••', salary: '••••' });
  expect(await ana(mailer)).toMatchObject({
    iban: 'ZQMASKED-A-3000',
    email: '••••',
    iban_start: 'ZQMASKED-A',
  });
  expect(records[0]).toMatchObject({
    iban: '••••3000',
    email: 'zqmasked-ana@example.com',
    iban_start: '••••',
  });
  expect(records[2]).toMatchObject({ iban: null });
});

test('a masked field answers no query but a lookup', async () => {
  const assistant = await (await (await start()).person()).assistant();
  const found = async (query) =>
    (await assistant.call('list', { ...customers, ...query })).records.map(({ id }) => id);
  const count = [{ operation: 'count' }];

  for (const [tool, query] of [
    ['list', { filters: is('iban', 'ZQMASKED-A-3000') }],
    ['list', { filters: is('email', 'zq', 'StartsWith') }],
    ['list', { filters: is('cards:pan', 'zq', 'Contains') }],
    ['list', { filters: is('cards', is('pan', 'zq', 'Contains'), 'Has') }],
    ['list', { sort: { field: 'email', ascending: true } }],
    ['list', { collectionName: 'cards', sort: { field: 'customer:salary', ascending: true } }],
    ['aggregate', { measures: [{ operation: 'sum', field: 'salary' }] }],
    ['aggregate', { collectionName: 'cards', measures: count, groupBy: [{ field: 'customer:email' }] }],
  ])
    expect((await assistant.refusal(tool, { ...customers, ...query })).text).toContain('is masked for you');

  expect(await found({ filters: is('email', 'zqmasked-ben@example.com') })).toEqual([2]);
  expect(await found({ search: 'zqmasked' })).toEqual([]);
  expect(await found({ search: '7700001' })).toEqual([]);
  expect(await found({ search: 'zqmasked', shouldSearchInRelation: true, collectionName: 'cards' })).toEqual(
    [],
  );
  expect((await assistant.call('describeCollection', customers)).fields).toContainEqual(
    expect.objectContaining({ name: 'iban', isMasked: true, isSortable: false }),
  );
});

test("a role's hidden field does not exist for it, and may still decide its scope", async () => {
  const rule = { can: ['read', 'update'], hiddenFields: ['memo'], scope: is('memo', 'zqrole-ana') };
  const server = await start({ roles: { ...SETTINGS.roles, support: { collections: { customers: rule } } } });
  const assistant = await (await server.person()).assistant();
  const { records } = await assistant.call('list', customers);

  expect(records.map(({ id, memo }) => [id, memo])).toEqual([[1, undefined]]);
  expect((await assistant.refusal('list', { ...customers, filters: is('memo', 'a') })).text).toContain(
    'no field "memo"',
  );
  expect(
    (await assistant.refusal('update', { ...customers, recordId: 1, attributes: { memo: 'a' } })).text,
  ).toContain('no field "memo"');
  expect((await ana(server.admin)).memo).toBe('zqrole-ana');
});

test('a mask that is sent back is refused, and a real value is written and comes back masked', async () => {
  const server = await start();
  const assistant = await (await server.person()).assistant();
  const update = (iban: string) => ({ ...customers, recordId: 1, attributes: { iban } });
  const writes = [{ update: 'customers', id: '1', set: { note: '••••3000' } }];

  expect((await assistant.refusal('update', update('••••3000'))).text).toContain('a mask and no value');
  expect((await assistant.refusal('proposeChange', { writes, reason: 'A copy' })).text).toContain(
    'a mask and no value',
  );
  expect((await assistant.call('update', update('NEW-IBAN-9999'))).record.iban).toBe('••••9999');
  expect(server.customer(1).iban).toBe('NEW-IBAN-9999');
});

test('only somebody who sees a value approves a proposal that writes it', async () => {
  const server = await start();
  const support = await server.person();
  const writes = [{ update: 'customers', id: '1', set: { iban: 'NEW-IBAN-9999' } }];
  const proposed = await (await support.assistant()).call('proposeChange', { writes, reason: 'They moved' });
  const approve = (person) =>
    person.post(`/api/approvals/${proposed.approvalRequestId}/decision`, { decision: 'approve' });

  expect(proposed.changes).toMatchObject([{ before: { iban: '••••3000' }, after: { iban: '••••9999' } }]);
  expect(proposed.mayDecide).toEqual(['admin@example.com']);
  expect((await approve(support)).text).toContain('masked for you');
  expect((await approve(server.admin)).body.status).toBe('completed');
});

test('an action computes with true values, and its words hold none', async () => {
  const assistant = await (await (await start()).person()).assistant();
  const call = { ...customers, actionName: 'tell', recordIds: [1] };

  expect((await assistant.call('executeAction', call)).message).toBe('Told •••• ••••');
  expect((await assistant.call('getActionForm', call)).fields[0].description).toBe('Now ••••');
});

test('a mask that matches nothing, or that is on a key, closes its collection', async () => {
  const collections = { customers: { maskedFields: { ibn: {} } }, cards: { maskedFields: { id: {} } } };
  const assistant = await (await start({ collections })).admin.assistant();

  expect((await assistant.refusal('list', customers)).text).toContain('maskedFields matches nothing');
  expect((await assistant.refusal('list', { collectionName: 'cards' })).text).toContain(
    'ids would show a masked value',
  );
});
