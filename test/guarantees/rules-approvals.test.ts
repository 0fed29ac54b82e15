import { expect, test } from 'vitest';
import { lastEntry } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { approve, CONFIRM, FINANCE, ON_VISITS, propose, ruled, runAction, setVisits } from './ruled.ts';

onEachStore((start) => {
  test('an automatic step waits for the approvers of a rule, who are asked again if its values change', async () => {
    const server = await ruled(
      { counted: { ...ON_VISITS, approval: FINANCE } },
      { visit: flow([VISIT]) },
      { start },
    );
    const run = await server.run('visit', 1);
    const approver = await server.finance();
    expect((await approver.get(`/api/runs/${run.id}/detail`)).body.task).toMatchObject({
      rule: 'counted',
      change: { after: { visits: 1 } },
    });
    await expect(server.answer(run, CONFIRM, await server.person())).rejects.toThrow('inbox');

    server.shop.exec('update customers set visits = 40');
    const again = await server.answer(run, CONFIRM, approver);
    expect([lastEntry(again).context.awaitingInputReason, server.customer(1).visits]).toEqual([
      'values-changed',
      40,
    ]);

    expect((await server.answer(again, CONFIRM, approver)).runState).toBe('finished');
    expect(server.customer(1).visits).toBe(41);
  });

  test("a vote on the step's own approval serves the rule too, and still counts at the write", async () => {
    const teams = { ...SHOP_SETTINGS.teams, both: { inboxes: ['reviews', 'payments'] } };
    const steps = [{ ...VISIT, approval: { inbox: 'reviews' } }];
    const server = await ruled(
      { counted: { ...ON_VISITS, approval: FINANCE } },
      { visit: flow(steps) },
      { start, teams },
    );
    const [reviewer, both, finance] = [
      await server.person(),
      await server.person({ team: 'both' }),
      await server.finance(),
    ];
    expect((await server.answer(await server.run('visit', 1), CONFIRM, both)).runState).toBe('finished');

    const reviewed = await server.answer(await server.run('visit', 2), CONFIRM, reviewer);
    await server.admin.patch(`/api/users/${reviewer.user.id}`, { disabled: true });
    const again = await server.answer(reviewed, CONFIRM, finance);
    expect(server.customer(2).visits).toBe(0);

    expect((await server.answer(again, CONFIRM, both)).runState).toBe('finished');
  });

  test('a direct write is written as its caller, once enough others have approved', async () => {
    const server = await ruled(
      { counted: { ...ON_VISITS, approval: { ...FINANCE, count: 2 } } },
      {},
      { start },
    );
    const [first, second] = [await server.finance(), await server.finance()];
    const request = await setVisits(server.admin, 7);
    expect(request.body).toMatchObject({
      url: expect.any(String),
      message: expect.stringContaining('counted'),
    });

    expect((await approve(server.admin, request)).status).toBe(403);
    expect((await approve(first, request)).body).toMatchObject({
      status: 'pending',
      rule: 'counted',
      approval: { votes: [{ userId: first.user.id }] },
    });
    expect((await approve(first, request)).status).toBe(409);
    expect(server.customer(1).visits).toBe(0);

    server.shop.exec('update customers set risk = 1');
    expect((await approve(second, request)).status).toBe(409);
    for (const voter of [first, second]) await approve(voter, request, 1);

    expect(server.customer(1).visits).toBe(7);
    expect(
      (await server.activity('collectionName=customers')).find(({ action }) => action === 'update'),
    ).toMatchObject({ status: 'completed', userId: server.admin.user.id });
  });

  test('a proposal is approved as ever, and then by the people of the rule', async () => {
    const server = await ruled({ counted: { ...ON_VISITS, approval: FINANCE } }, {}, { start });
    const request = await propose(server.admin, { update: 'customers', id: 1, set: { visits: 3 } });

    expect((await approve(server.admin, request)).body).toMatchObject({ status: 'pending', rule: 'counted' });
    expect((await approve(await server.finance(), request)).body.status).toBe('completed');
    expect(server.customer(1).visits).toBe(3);
  });

  test('an undo meets the rules too', async () => {
    const rules = { back: { ...ON_VISITS, when: 'after.visits < before.visits', approval: FINANCE } };
    const server = await ruled(rules, { visit: flow([VISIT]) }, { start });
    const request = await server.admin.post('/api/undo', {
      runId: (await server.run('visit', 1)).id,
      reason: 'Sample',
    });

    expect((await approve(server.admin, request)).body).toMatchObject({ status: 'pending', rule: 'back' });
    expect((await approve(await server.finance(), request)).body.status).toBe('completed');
    expect(server.customer(1).visits).toBe(0);
  });

  test("a write in an action's code needs the approvers to have approved the action", async () => {
    const rule = { ...ON_VISITS, approval: FINANCE };
    const alone = await ruled({ counted: rule }, {}, { start });
    expect((await runAction(alone.admin)).text).toContain('wants this write approved');

    const server = await ruled({ counted: { ...rule, on: [rule.on, { action: 'visit' }] } }, {}, { start });
    expect((await approve(await server.finance(), await runAction(server.admin))).body.status).toBe(
      'completed',
    );
    expect([alone.customer(1).visits, server.customer(1).visits]).toEqual([0, 1]);
  });
});
