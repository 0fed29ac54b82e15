import { expect, test } from 'vitest';
import { createDatabase, execute, onEachEngine } from '../data/databases.ts';
import { throughBothClients } from '../support/both-clients.ts';
import { mcpClient, overHttp } from '../support/clients.ts';
import { countersign } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { SHOP_SETTINGS, SHOP_SQL } from '../support/shop.ts';
import { breakLog, onEachStore } from '../support/stores.ts';

const FRENCH = { field: 'country', operator: 'Equal', value: 'FR' };
const roles = {
  ...SHOP_SETTINGS.roles,
  drafter: { collections: { '*': { can: ['read', 'propose'] } } },
  opener: { collections: { customers: { can: ['read', 'create', 'update'], scope: FRENCH } } },
  french: { collections: { customers: { can: ['read', 'update'], scope: FRENCH } } },
};
const RENAME = {
  writes: [{ update: 'customers', id: 1, set: { note: '${{ 1 + 1 }}' }, increment: { balance: '0.5' } }],
  reason: 'Sample',
};

async function setUp(start = startServer, settings = {}) {
  const server = await start({ settings: { roles, ...settings } });
  const drafter = await server.person({ role: 'drafter' });
  const decide = (id, body = {}, by = server.admin) =>
    by.post(`/api/approvals/${id}/decision`, { decision: 'approve', ...body });

  return { server, drafter, decide, assistant: await drafter.assistant() };
}

throughBothClients((connect) => {
  test('an assistant with no write permission drafts rows, and one click writes them as the approver', async () => {
    const { server, drafter, decide } = await setUp();
    const assistant = await connect(server, drafter, { scopes: ['mcp:read', 'mcp:action'] });
    const writes = [
      { create: 'customers', as: 'new', set: { name: 'Dan Sample' } },
      { update: 'orders', id: 1, set: { customer_id: '${{ created.new.id }}' } },
      { delete: 'customers', id: 3 },
      ...RENAME.writes,
    ];
    const proposed = await assistant.call('proposeChange', { writes, reason: 'Sample' });
    const { approvalRequestId } = proposed;

    expect(proposed).toMatchObject({
      url: `${server.url}/inbox?approval=1`,
      mayDecide: ['admin@example.com'],
    });
    expect(proposed.changes[3]).toEqual({
      collection: 'customers',
      recordId: '1',
      before: { note: null, balance: '99.50' },
      after: { note: '${{ 1 + 1 }}', balance: '100.00' },
    });
    expect(JSON.stringify(proposed)).not.toContain('hash');
    expect((await assistant.call('proposeChange', { writes, reason: 'Again' })).approvalRequestId).toBe(
      approvalRequestId,
    );
    expect(server.customer(1).note).toBeNull();

    const waiting = assistant.call('getApproval', { approvalRequestId, waitSeconds: 20 });
    expect((await decide(approvalRequestId, { comment: 'Fine' })).body.status).toBe('completed');
    expect(await waiting).toMatchObject({
      status: 'completed',
      decidedBy: { email: 'admin@example.com' },
      comment: 'Fine',
    });
    expect([server.customer(1).balance, server.customer(3), server.customer(4).name]).toEqual([
      100,
      undefined,
      'Dan Sample',
    ]);
    expect(server.shop.prepare('select customer_id from orders where id = 1').pluck().get()).toBe(4);
    expect((await server.activity('type=write')).slice(0, 2)).toMatchObject([
      {
        label: 'changed 4 records',
        status: 'completed',
        userEmail: 'admin@example.com',
        changes: [{ recordId: '4' }, {}, {}, {}],
      },
      { label: 'approved request 1 for a proposed change' },
    ]);
  });
});

onEachStore((start) => {
  test('of two clicks, one writes', async () => {
    const { server, assistant, decide } = await setUp(start);
    await assistant.call('proposeChange', RENAME);
    const answers = await Promise.all([decide(1), decide(1), decide(1)]);

    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect(server.customer(1).balance).toBe(100);
  });

  test('nothing is written while the log is down, and the request stays open', async () => {
    const { server, assistant, decide } = await setUp(start);
    await assistant.call('proposeChange', RENAME);
    const mend = await breakLog(server, 'rejects');

    expect([(await decide(1)).status, server.customer(1).balance]).toEqual([503, 99.5]);
    await mend();
    expect((await decide(1)).body.status).toBe('completed');
  });
});

onEachEngine((engine) => {
  test('a proposal whose rows have changed is not written, and is put again', async () => {
    const database = await createDatabase(engine, SHOP_SQL.replace('code text', 'code varchar(9)'));
    const { assistant, decide } = await setUp(startServer, { database });
    const balance = async () =>
      (await assistant.call('list', { collectionName: 'customers' })).records[0].balance;
    await assistant.call('proposeChange', RENAME);
    await execute(database, "update customers set balance = 7, status = 'closed' where id = 1");

    expect([(await decide(1)).status, (await decide(1)).status, await balance()]).toEqual([409, 409, '7.00']);
    expect(await assistant.call('getApproval', { approvalRequestId: 1 })).toMatchObject({
      status: 'pending',
      revision: 1,
      changed: [{ field: 'status', after: 'closed' }, { field: 'balance' }],
      changes: [{ after: { balance: '7.50' } }],
    });
    expect([(await decide(1, { revision: 1 })).status, await balance()]).toEqual([200, '7.50']);

    await assistant.call('proposeChange', { writes: [{ delete: 'orders', id: 3 }], reason: 'Sample' });
    await execute(database, 'delete from orders where id = 3');
    expect((await decide(2)).text).toContain('can no longer be written');
  });
});

test('a constraint that fails on the last row undoes all, and says why', async () => {
  const { server, assistant, decide } = await setUp();
  await assistant.call('proposeChange', {
    ...RENAME,
    writes: [...RENAME.writes, { create: 'vouchers', set: { code: '7' } }],
  });

  expect((await decide(1)).body).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('code'),
  });
  expect(server.customer(1).balance).toBe(99.5);
});

test('only a person who could make the writes approves, and never the assistant', async () => {
  const { server, drafter, assistant, decide } = await setUp();
  const [own, french] = [await server.admin.assistant(), await server.person({ role: 'french' })];
  const withApiToken = await mcpClient(overHttp(server.url, server.admin.token));
  await assistant.call('proposeChange', RENAME);
  await own.call('proposeChange', RENAME);
  await withApiToken.call('proposeChange', RENAME);
  await withApiToken.client.close();

  const tries = [
    decide(1, {}, assistant.http),
    decide(1, {}, drafter),
    decide(1, {}, french),
    decide(2, {}, own.http),
    decide(3),
  ];
  expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([403, 403, 404, 403, 403]);
  expect((await own.refusal('submitWorkflowInput', { runId: 2, stepIndex: 0, confirm: true })).code).toBe(
    'not_found',
  );
  expect((await (await french.assistant()).refusal('getApproval', { approvalRequestId: 1 })).code).toBe(
    'not_found',
  );
  expect(server.customer(1).balance).toBe(99.5);

  await server.admin.send('DELETE', `/api/tokens/${assistant.http.tokenId}`);
  expect((await decide(1)).text).toContain('disconnected');
  expect((await decide(2)).body.status).toBe('completed');
});

test.each([
  ['reader', RENAME.writes, 'neither "propose" nor "update"'],
  ['french', RENAME.writes, 'no record "1"'],
  ['drafter', [{ update: 'customers', id: 1, set: { password_hash: 'x' } }], 'has no field'],
  ['drafter', [{ update: 'customers', id: 1, set: { risk: 'high' } }], 'risk'],
  ['drafter', [{ update: 'customers', set: { risk: 1 } }], 'needs an id'],
  ['drafter', [{ update: 'customers', id: 1 }], 'changes no field'],
  ['drafter', [{ delete: 'customers', id: 1, set: { risk: 1 } }], 'takes no set'],
  ['drafter', [{ create: 'orders', delete: 'orders' }], 'exactly one'],
  ['drafter', [{ delete: 'custmers', id: 1 }], 'customers'],
])('a %s is refused %j', async (role, writes, cause) => {
  const { server } = await setUp();
  const assistant = await (await server.person({ role })).assistant();

  expect((await assistant.refusal('proposeChange', { writes, reason: 'Sample' })).text).toContain(cause);
});

test('erasing a record removes its values from a decided proposal', async () => {
  const { server, assistant, decide } = await setUp();
  await assistant.call('proposeChange', RENAME);
  await decide(1, { decision: 'reject' });
  await countersign(['audit', 'erase', 'customers', '1', '--dir', server.dir]);

  expect(JSON.stringify(await server.inStore('select * from approvals'))).not.toMatch(/99\.50|1 \+ 1/);
  expect((await assistant.call('getApproval', { approvalRequestId: 1 })).status).toBe('rejected');
});

test.each([
  [{ create: 'customers', set: { name: 'Dan Sample', country: 'PT' } }, false],
  [{ update: 'customers', id: 2, set: { country: 'PT' } }, false],
  [{ create: 'customers', set: { name: 'Dan Sample', country: 'FR' } }, true],
  [{ update: 'customers', id: 2, set: { note: 'PT' } }, true],
])('a scoped role sees and decides %j only if the row ends in its scope', async (write, isTheirs) => {
  const { server, assistant, decide } = await setUp();
  const opener = await server.person({ role: 'opener' });
  const { mayDecide } = await assistant.call('proposeChange', { writes: [write], reason: 'Sample' });

  expect((await opener.get('/api/approvals')).body.items).toHaveLength(Number(isTheirs));
  expect(mayDecide.includes(opener.user.email)).toBe(isTheirs);
  expect((await decide(1, {}, opener)).status).toBe(isTheirs ? 200 : 404);
  expect((await decide(1)).status).toBe(isTheirs ? 409 : 200);
});

test("a proposal that is made again shows today's rows, and an earlier page cannot approve them", async () => {
  const { server, assistant, decide } = await setUp();
  await assistant.call('proposeChange', RENAME);
  server.shop.exec('update customers set balance = 7 where id = 1');

  expect(await assistant.call('proposeChange', RENAME)).toMatchObject({
    approvalRequestId: '1',
    changes: [{ before: { balance: '7.00' }, after: { balance: '7.50' } }],
  });
  await assistant.call('proposeChange', RENAME);
  expect((await assistant.call('getApproval', { approvalRequestId: 1 })).revision).toBe(1);
  expect([(await decide(1, { revision: 0 })).status, server.customer(1).balance]).toEqual([409, 7]);
});

test('a click on an outdated page neither outdates the current one nor hides what changed', async () => {
  const { server, assistant, decide } = await setUp();
  await assistant.call('proposeChange', RENAME);
  server.shop.exec('update customers set balance = 7 where id = 1');
  await Promise.all([decide(1), decide(1)]);
  await decide(1);

  expect(await assistant.call('getApproval', { approvalRequestId: 1 })).toMatchObject({
    revision: 1,
    changed: [{ field: 'balance' }],
  });
});

test('a role that may only propose is told which read-only fields it can propose', async () => {
  const { assistant } = await setUp();
  const { fields } = await assistant.call('describeCollection', { collectionName: 'customers' });

  expect(fields.find(({ name }) => name === 'note')).toMatchObject({ isReadOnly: true, isProposable: true });
});
