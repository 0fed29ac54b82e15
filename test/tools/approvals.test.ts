import { expect, test } from 'vitest';
import { gate } from '../support/loopback.ts';
import { onEachStore } from '../support/stores.ts';
import { on, ROLES, startWithActions, VISIT_ACTION } from './company.ts';

const decide = (person, id, decision = 'approve') =>
  person.post(`/api/approvals/${id}/decision`, { decision });

async function request(server, role = 'junior') {
  const person = await server.person({ role });
  const assistant = await person.assistant();
  const input = { ...on('visit', [1], { note: 'Hi' }), reasoning: 'She asked for it.' };
  const { approvalRequestId: id } = await assistant.call('executeAction', input);

  return { person, assistant, input, id };
}

onEachStore((start) => {
  test('of simultaneous decisions one counts, and the action runs once as its requester', async () => {
    const server = await startWithActions([VISIT_ACTION], {}, start);
    const { person, assistant, input, id } = await request(server);

    expect((await assistant.call('executeAction', input)).approvalRequestId).toBe(id);
    expect(server.customer(1).visits).toBe(0);
    expect((await server.admin.get('/api/approvals?status=pending')).body.items).toMatchObject([
      {
        actionName: 'visit',
        recordIds: ['1'],
        values: { note: 'Hi' },
        reasoning: 'She asked for it.',
        requestedBy: { id: person.user.id },
        client: 'test-assistant',
      },
    ]);

    const answers = await Promise.all([1, 2, 3].map(() => decide(server.admin, id)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect(answers.find(({ status }) => status === 200).body).toMatchObject({
      status: 'completed',
      message: 'Visited Ana Sample.',
    });
    expect(server.customer(1).visits).toBe(1);
    expect((await server.activity(`type=write&userId=${person.user.id}`)).slice(0, 2)).toMatchObject([
      { action: 'update', status: 'completed' },
      { action: 'executeAction', status: 'completed', channel: 'mcp' },
    ]);

    const { approvalRequestId: second } = await assistant.call('executeAction', input);
    const race = await Promise.all(['reject', 'approve'].map((each) => decide(server.admin, second, each)));
    expect(race.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(server.customer(1).visits).toBe(race[0].status === 200 ? 1 : 2);
  });
});

test('no assistant approves, no stranger does, and a requester only with self-approve', async () => {
  const server = await startWithActions([VISIT_ACTION]);
  const { person, id } = await request(server);
  const clerk = await server.person({ role: 'clerk' });

  expect((await decide(await server.admin.withToken('assistant'), id)).status).toBe(403);
  expect((await decide(person, id)).status).toBe(403);
  expect((await decide(clerk, id)).status).toBe(404);
  expect((await clerk.get('/api/approvals')).body.items).toEqual([]);
  expect((await decide(person, id, 'reject')).body.status).toBe('rejected');
  expect((await decide(server.admin, id)).status).toBe(409);
  expect(server.customer(1).visits).toBe(0);

  const own = await request(server, 'senior');
  expect((await decide(own.assistant.http, own.id)).status).toBe(403);
  expect((await decide(own.person, own.id)).body.status).toBe('completed');
});

test('a filter asks for approval if any record matches, or if it cannot be tested', async () => {
  const run = () => 'Done.';
  const server = await startWithActions([
    { name: 'many', collection: 'customers', scope: 'bulk', run },
    { name: 'all', collection: 'customers', scope: 'global', run },
    { name: 'ship', collection: 'orders', run },
  ]);
  const { call } = await (await server.person({ role: 'careful' })).assistant();

  expect(await call('executeAction', on('many', [2]))).toEqual({ success: true, message: 'Done.' });
  for (const input of [on('many', [2, 3]), on('all', null), { ...on('ship'), collectionName: 'orders' }])
    expect(Object.keys(await call('executeAction', input))).toEqual(['approvalRequestId', 'message']);
});

test("the requester's token and role are checked again at approval", async () => {
  const server = await startWithActions([VISIT_ACTION]);
  const revoked = await request(server);
  const demoted = await request(server);

  await server.inStore('update tokens set revoked_at = 1 where id = ?', revoked.assistant.http.tokenId);
  expect((await decide(server.admin, revoked.id)).status).toBe(422);

  server.writeSettings({ roles: { ...ROLES, junior: ROLES.trainee } });
  await server.restart();
  expect((await decide(server.admin, demoted.id)).text).toContain('only through a workflow');
  expect(server.customer(1).visits).toBe(0);
});

test('an approved action that never reports back is "outcome unknown", and is not run again', async () => {
  const [started, released] = [gate(), gate()];
  const run = () => {
    started.open();

    return released.opened;
  };
  const server = await startWithActions([{ ...VISIT_ACTION, run }]);
  const { person, id } = await request(server);
  const deciding = decide(server.admin, id);

  // A runtime that takes the run over cannot tell this from a process that has died.
  await started.opened;
  await server.inStore("update runs set locked_by = 'gone'");
  await person.get(`/api/approvals/${id}?waitSeconds=20`);

  expect((await person.get('/api/approvals')).body.items).toMatchObject([
    { status: 'unknown', message: expect.stringContaining('Outcome unknown') },
  ]);
  expect((await server.activity('type=write'))[0]).toMatchObject({
    action: 'executeAction',
    status: 'unknown',
  });
  expect((await decide(server.admin, id)).status).toBe(409);

  released.open();
  await deciding;
});
