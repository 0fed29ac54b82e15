import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, SHOP_SQL } from '../support/shop.ts';

const sql = `${SHOP_SQL};
  create table accounts (id integer primary key, code text unique, credit decimal(8,2));
  create table payments (id integer primary key, account_id integer references accounts on delete cascade, amount decimal(8,2));
  create table cards (id integer primary key, code text references accounts (code) on update cascade on delete cascade);
  create table groups (id integer primary key);
  create table members (account_id integer references accounts on delete cascade, group_id integer references groups,
    note text, primary key (account_id, group_id));
  create table trail (what text);
  create trigger keep_trail after delete on accounts begin insert into trail values ('gone'); end;
  insert into accounts values (1, 'A', 10), (2, 'B', 10); insert into payments values (1, 1, 5); insert into cards values (1, 'B');
  insert into groups values (1); insert into members values (1, 1, 'confidential');`;

const ALL = ['read', 'update', 'delete'];
const roles = {
  ...SHOP_SETTINGS.roles,
  closer: { collections: { accounts: { can: ALL }, payments: { can: ALL } } },
  clerk: { collections: { accounts: { can: ALL }, payments: { can: ['read'] } } },
};
const CLOSE = { id: 'close', type: 'change', writes: [{ delete: 'accounts', id: '${{ record.id }}' }] };

function starting(step: object = CLOSE, rest = {}) {
  return startServer({
    sql,
    settings: { roles },
    workflows: { it: flow([step], { collection: 'accounts', ...rest }) },
  });
}

const collectionsOf = ({ changes }) => changes.map(({ collection }) => collection);
const taskOf = async (server, run) => (await server.admin.get(`/api/runs/${run.id}/detail`)).body.task;

test('a proposal shows the rows that go along, is put again for a new one, and logs them all', async () => {
  const server = await starting();
  const closer = await server.person({ role: 'closer' });
  const clerk = await server.person({ role: 'clerk' });
  const proposal = { writes: [{ delete: 'accounts', id: 1 }], reason: 'Sample' };
  const assistant = await closer.assistant();
  const { approvalRequestId: id, changes } = await assistant.call('proposeChange', proposal);
  const decide = (by, revision = 0) =>
    by.post(`/api/approvals/${id}/decision`, { decision: 'approve', revision });

  expect(collectionsOf({ changes })).toEqual(['accounts', 'members', 'payments']);
  expect(JSON.stringify(changes)).not.toContain('confidential');
  expect((await decide(clerk)).status).toBe(404);

  server.shop.exec('insert into payments values (2, 1, 7)');
  expect((await decide(closer)).status).toBe(409);

  const again = (await closer.get(`/api/approvals/${id}`)).body;
  expect(again.changed).toContainEqual({
    collectionName: 'payments',
    recordId: '2',
    field: 'amount',
    before: null,
    after: '7.00',
  });
  expect((await decide(closer, again.revision)).body.status).toBe('completed');

  const entry = (await server.activity()).find(({ action }) => action === 'change');
  expect(collectionsOf(entry)).toEqual(['accounts', 'members', 'payments', 'payments']);
  expect(entry.changes[0]).toMatchObject({ triggers: ['keep_trail'], changedByTriggers: 1 });
  expect(entry.changes[1].before.note).toBe('confidential');
});

test('a step asks again about a row that has joined, and a role that may only read it is refused', async () => {
  const server = await starting();
  const run = await server.run('it', 1);
  expect((await taskOf(server, run)).changes[0].triggers).toEqual(['keep_trail']);

  server.shop.exec('insert into payments values (2, 1, 7)');
  const again = await server.answer(run, { confirm: true });
  expect(lastEntry(again).context.awaitingInputReason).toBe('values-changed');
  const { changes, changed } = await taskOf(server, again);
  expect(changes).toHaveLength(4);
  expect(changed).toContainEqual(expect.objectContaining({ recordId: '2', field: 'amount', after: '7.00' }));

  const clerk = await server.person({ role: 'clerk' });
  expect(
    (await clerk.post('/api/data/delete', { collectionName: 'accounts', recordIds: ['1'] })).status,
  ).toBe(403);
  expect((await server.answer(again, { confirm: true })).runState).toBe('finished');
});

test('rows that a filled-in value takes along are shown before they are written', async () => {
  const server = await starting({ id: 'recode', type: 'update-data', fields: ['code'] });
  const shown = await server.answer(await server.run('it', 2), { confirm: true, values: { code: 'Z' } });

  expect((await taskOf(server, shown)).changes[1]).toMatchObject({
    collection: 'cards',
    after: { code: 'Z' },
  });
  expect((await server.answer(shown, { confirm: true })).runState).toBe('finished');
  expect(server.shop.prepare('select code from cards').pluck().get()).toBe('Z');
});

test.each([
  ['update-data', (credit) => ({ set: { credit } })],
  ['change', (credit) => ({ writes: [{ update: 'accounts', id: '${{ record.id }}', set: { credit } }] })],
])('%s rounds a computed number, and refuses a supplied one', async (type, writing) => {
  const step = {
    id: 'credit',
    type,
    ...writing('${{ inputs.amount > 0 ? inputs.amount : record.credit / 3 }}'),
  };
  const server = await starting(step, { inputs: { amount: { type: 'number' } } });
  const { change, changes = [change] } = await taskOf(
    server,
    await server.run('it', 1, { inputs: { amount: 0 } }),
  );

  expect(changes[0].after).toEqual({ credit: '3.33' });
  expect(lastEntry(await server.run('it', 2, { inputs: { amount: 0.004 } })).context.error).toMatch(
    'at most 2 decimals',
  );
});
