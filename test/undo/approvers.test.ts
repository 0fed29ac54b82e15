import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS } from '../support/shop.ts';
import { CREDIT, decide, options, undo } from './undoing.ts';

test('it takes as many people of the same kind as the original did', async () => {
  const server = await startServer(options);
  const [one, two, three] = [1, 2, 3].map(() => ({ team: 'finance', role: 'reader' }));
  const [first, second, third] = [
    await server.person(one),
    await server.person(two),
    await server.person(three),
  ];
  const waiting = await server.run('approved', 1);
  await server.answer(await server.answer(waiting, { confirm: true }, first), { confirm: true }, second);

  const filed = await undo(server.admin, { runId: waiting.id });
  expect((await decide(server.admin, filed)).status).toBe(403);
  for (const profile of [{ role: 'reader' }, { team: 'finance', role: 'admin' }])
    expect((await decide(await server.person(profile), filed)).status).toBe(404);

  expect((await decide(first, filed)).body).toMatchObject({
    status: 'pending',
    undo: { approvedBy: [first.user.email] },
  });
  expect((await decide(first, filed)).status).toBe(409);
  await server.inStore('update users set disabled_at = 1 where id = ?', first.user.id);
  expect((await decide(second, filed)).body).toMatchObject({
    status: 'pending',
    undo: { approvedBy: [second.user.email] },
  });
  expect(server.customer(1).balance).toBe(109.5);

  expect((await decide(third, filed)).body.status).toBe('completed');
  expect(server.customer(1)).toMatchObject({ balance: 99.5, status: 'pending' });
});

test('otherwise it takes one who may make the writes in a workflow', async () => {
  const server = await startServer(options);
  const [support, reader] = [await server.person(), await server.person({ role: 'reader' })];
  const run = await server.run('visit', 1, { by: support });

  expect((await undo(reader, { runId: run.id })).status).toBe(403);
  expect(
    (await undo(await server.person({ role: 'local', tags: { country: 'FR' } }), { runId: run.id })).status,
  ).toBe(404);

  const filed = await undo(support, { runId: run.id });
  expect((await decide(reader, filed)).status).toBe(404);
  expect((await decide(support, filed)).body.status).toBe('completed');
  expect(server.customer(1).visits).toBe(0);
});

test('a step for another person is undone by another person of its team', async () => {
  const server = await startServer({
    workflows: { other: flow([{ ...CREDIT, mode: 'confirm', otherPerson: true }]) },
  });
  const colleague = await server.person({ role: 'reader' });
  const run = await server.answer(await server.run('other', 1), { confirm: true }, colleague);
  const filed = await undo(server.admin, { runId: run.id });

  expect((await decide(server.admin, filed)).status).toBe(403);
  expect((await decide(await server.person({ role: 'admin', team: 'finance' }), filed)).status).toBe(404);
  expect((await decide(colleague, filed)).body.status).toBe('completed');
  expect(server.customer(1).status).toBe('pending');
});

test('what an approved action wrote is undone by somebody who may approve that action', async () => {
  const clerk = {
    collections: { '*': { can: ['read', 'update'] } },
    actions: { close: { can: ['trigger'], requireApproval: true } },
  };
  const server = await startServer({
    settings: { roles: { ...SHOP_SETTINGS.roles, clerk } },
    files: {
      'actions.mjs':
        "export default [{ name: 'close', collection: 'customers', async run({ data }) { await data.update('customers', 1, { status: 'closed' }); } }];",
    },
  });
  const asker = await server.person({ role: 'clerk' });
  const call = { collectionName: 'customers', actionName: 'close', recordIds: [1], reasoning: 'Sample' };
  await decide(server.admin, await asker.post('/api/actions/execute', call));
  const filed = await undo(asker, {
    activityId: (await server.activity()).find(({ isUndoable }) => isUndoable).id,
  });

  expect((await decide(asker, filed)).status).toBe(403);
  expect((await decide(server.admin, filed)).body.status).toBe('completed');
  expect(server.customer(1).status).toBe('pending');
});

test('the approvers whom a rule asked for are needed again, though it does not match the undo', async () => {
  const rules = { vouchers: { on: { create: 'vouchers' }, approval: { inbox: 'payments' } } };
  const server = await startServer({ settings: { rules } });
  const approver = await server.person({ team: 'finance', role: 'reader' });
  const assistant = await server.admin.assistant();
  const body = await assistant.call('create', { collectionName: 'vouchers', attributes: { code: 'SORRY' } });
  await decide(approver, { body });
  const filed = await undo(server.admin, {
    activityId: (await server.activity()).find(({ isUndoable }) => isUndoable).id,
  });

  expect((await decide(server.admin, filed)).status).toBe(403);
  expect((await decide(approver, filed)).body.status).toBe('completed');
  expect(server.shop.prepare("select * from vouchers where code = 'SORRY'").all()).toEqual([]);
});
