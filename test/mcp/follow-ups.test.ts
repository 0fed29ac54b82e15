import { expect, test } from 'vitest';
import { throughBothClients } from '../support/both-clients.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const roles = { ...SHOP_SETTINGS.roles, drafter: { collections: { '*': { can: ['read', 'propose'] } } } };
const NOTE = { writes: [{ update: 'customers', id: 1, set: { note: 'Proposed' } }], reason: 'Sample' };
const workflows = {
  visit: flow([VISIT]),
  approved: flow([{ ...VISIT, set: { note: 'Seen', risk: 1 }, approval: { inbox: 'payments' } }]),
};
const setUp = (start = startServer, settings = {}) => start({ workflows, settings: { roles, ...settings } });
const approve = (by, id) => by.post(`/api/approvals/${id}/decision`, { decision: 'approve' });
const namesOf = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);

throughBothClients((connect) => {
  test('only its requester withdraws a request, and only while it is pending', async () => {
    const server = await setUp();
    const assistant = await connect(server, await server.person({ role: 'drafter' }));
    const { approvalRequestId } = await assistant.call('proposeChange', NOTE);

    const admins = await connect(server, server.admin);
    expect((await admins.refusal('withdrawApproval', { approvalRequestId })).text).toContain(
      'Only whoever made',
    );
    expect(await assistant.call('withdrawApproval', { approvalRequestId })).toMatchObject({
      status: 'rejected',
    });
    expect((await assistant.refusal('withdrawApproval', { approvalRequestId })).text).toContain(
      'no longer pending',
    );
    expect((await approve(server.admin, approvalRequestId)).status).toBe(409);
    expect(server.customer(1).note).toBeNull();

    const { entries } = await assistant.call('listActivity', { user: 'me', changesOnly: true });
    expect(entries.map(({ action }) => action)).toEqual(['withdrawApproval', 'proposeChange']);
  });

  test('an assistant finds its own write, and proposes to take it back', async () => {
    const server = await setUp();
    const assistant = await connect(server, server.admin);
    await assistant.call('update', { collectionName: 'customers', recordId: 1, attributes: { risk: 5 } });

    const { entries } = await assistant.call('listActivity', {
      user: 'me',
      collectionName: 'customers',
      changesOnly: true,
    });
    expect(entries).toMatchObject([
      { isUndoable: true, changes: [{ before: { risk: 90 }, after: { risk: 5 } }] },
    ]);

    const undo = await assistant.call('proposeUndo', { activityId: entries[0].id, reason: 'A mistake' });
    expect(undo).toMatchObject({ changes: [{ after: { risk: 90 } }], mayDecide: ['admin@example.com'] });
    expect(server.customer(1).risk).toBe(5);
    await approve(server.admin, undo.approvalRequestId);
    expect(server.customer(1).risk).toBe(90);
  });

  test('a waiting run names who can decide it, shows its rows, and takes a note', async () => {
    const server = await setUp(startServer, {
      roles: {
        ...roles,
        support: { collections: { customers: { can: ['read', 'update'], reveal: ['risk'] } } },
      },
      collections: { customers: { maskedFields: { risk: {} } } },
    });
    await server.person({ email: 'payer@example.com', team: 'finance' });
    await server.person({ email: 'bystander@example.com' });
    const assistant = await connect(server, await server.person({ team: 'finance' }));
    const workflowId = await server.idOf('approved');
    const { runId } = await assistant.call('triggerWorkflow', { workflowId, recordId: 1, waitSeconds: 20 });

    const { summary, rows } = await assistant.call('getWorkflowRun', { runId, withRows: true });
    expect(rows).toMatchObject({
      written: { count: 0 },
      proposed: { count: 1, changes: [{ before: { note: null, risk: '••••' }, after: { note: 'Seen' } }] },
    });
    expect(summary.mayDecide).toEqual(['payer@example.com']);

    await server.run('approved', 2, { by: await server.person({ team: 'finance' }) });
    await assistant.call('addNote', { runId, text: 'Urgent' });
    expect((await server.admin.get(`/api/notes?runId=${runId}`)).body.items).toMatchObject([
      { text: 'Urgent' },
    ]);
    expect((await assistant.call('getWorkflowStats', { workflowId })).items).toMatchObject([
      { started: 2, steps: [{ stepId: 'visit', waiting: 2 }] },
    ]);
  });
});

onEachStore((start) => {
  test('a write that came from a proposal names its assistant, in the log and its filter', async () => {
    const server = await setUp(start);
    const assistant = await (await server.person({ role: 'drafter' })).assistant({ name: 'Sample Helper' });
    await approve(server.admin, (await assistant.call('proposeChange', NOTE)).approvalRequestId);

    const { items } = (await server.admin.get('/api/activity?client=sample%20help')).body;
    expect(items.find(({ changes }) => changes)).toMatchObject({
      userEmail: 'admin@example.com',
      proposedBy: 'Sample Helper',
      detail: expect.stringContaining('the assistant "Sample Helper"'),
    });
    expect((await server.admin.get('/api/activity?client=another')).body.items).toEqual([]);
  });
});

test("the log's days are the user's, and a user reads only their own", async () => {
  const server = await setUp();
  const assistant = await (await server.person()).assistant();
  await assistant.call('addNote', { collectionName: 'customers', recordId: 1, text: 'Called' });
  // These two are always on different days.
  const [east, west] = ['Pacific/Kiritimati', 'Pacific/Pago_Pago'];
  const day = new Date().toLocaleDateString('sv', { timeZone: east });
  const count = async (timeZone) =>
    (await assistant.call('listActivity', { from: day, to: day, timeZone, changesOnly: true })).entries
      .length;

  expect([await count(east), await count(west)]).toEqual([1, 0]);
  expect((await assistant.refusal('listActivity', { user: 'admin@example.com' })).text).toContain(
    "other people's",
  );
});

test('a role is listed only the tools that it could use, and a new role holds at the next listing', async () => {
  const server = await setUp();
  const person = await server.person({ role: 'reader' });
  const assistant = await person.assistant();
  const all = await namesOf(await server.admin.assistant());
  const few = await namesOf(assistant);

  expect(all.filter((name) => !few.includes(name)).sort()).toEqual([
    'associate',
    'create',
    'delete',
    'dissociate',
    'executeAction',
    'getActionForm',
    'proposeChange',
    'proposeUndo',
    'update',
    'withdrawApproval',
  ]);
  await server.admin.patch(`/api/users/${person.user.id}`, { role: 'admin' });
  expect(await namesOf(assistant)).toEqual(all);
});
