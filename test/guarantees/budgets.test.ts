import { expect, test } from 'vitest';
import { countersign } from '../support/command.ts';
import { createProject } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { approve, DAY, FINANCE, FORM, MANY, ON_VISITS, order, ruled, setVisits, write } from './ruled.ts';

const DAILY = {
  on: { create: 'orders' },
  budget: { sum: 'after.total', max: 100, per: '1d', by: 'user.id' },
};

onEachStore((start) => {
  test('a budget counts what happened within its window, for each user, and says when there is room', async () => {
    const server = await ruled({ daily: { ...DAILY, refuse: 'Enough.' } }, {}, { start });
    const { admin } = server;
    const spent = async () => (await admin.get('/api/rules')).body.items[0].budget.totals;
    await order(admin, '60.10');
    server.advanceClock(DAY / 2);
    await order(admin, '-500');
    await write(admin, 'create', {
      collectionName: 'orders',
      attributes: { customer_id: 99, total: 30, status: 'new' },
    });
    expect((await order(admin, '39.90')).status).toBe(200);

    expect((await order(admin, '0.01')).text).toContain('There is room again at');
    expect((await order(admin, '100.01')).text).toContain('Waiting will not help');
    expect(await spent()).toEqual([{ by: String(admin.user.id), email: admin.user.email, spent: '100' }]);
    expect((await order(await server.person({ role: 'admin' }), 1)).status).toBe(200);

    server.advanceClock(DAY / 2);
    expect([(await order(admin, '60.11')).status, (await order(admin, '60.10')).status]).toEqual([422, 200]);
  });

  test("a total by a row's value neither shows nor stores that value", async () => {
    const budget = { max: 1, per: '1d', by: 'after.status' };
    const server = await ruled({ each: { on: DAILY.on, budget, refuse: 'Enough.' } }, {}, { start });

    expect([(await order(server.admin, 1)).status, (await order(server.admin, 1)).status]).toEqual([
      200, 422,
    ]);
    expect((await server.admin.get('/api/rules')).body.items[0].budget.totals).toEqual([{ spent: '1' }]);
    expect(await server.inStore("select * from spendings where subject = 'new'")).toEqual([]);
  });

  test('what is approved past a budget counts too', async () => {
    const server = await ruled({ daily: { ...DAILY, approval: FINANCE } }, {}, { start });

    await approve(await server.finance(), await order(server.admin, 150));

    expect((await server.admin.get('/api/rules')).body.items[0].budget.totals[0].spent).toBe('150');
    expect((await order(server.admin, 1)).body.approvalRequestId).toBeDefined();
  });

  test('fifty simultaneous writes and runs never overspend, and use all the room', async () => {
    const create = { create: 'orders', set: { customer_id: 1, total: 7, status: 'new' } };
    const server = await ruled(
      { daily: { ...DAILY, refuse: 'Enough.' } },
      {
        enter: flow([{ id: 'enter', type: 'change', mode: 'auto', writes: [create] }], {
          collection: undefined,
        }),
      },
      { start },
    );

    await Promise.all(
      Array.from({ length: 50 }, (_, at) => (at % 2 ? order(server.admin, 7) : server.run('enter'))),
    );

    expect(server.shop.prepare('select sum(total) from orders where id > 3').pluck().get()).toBe(98);
  });
});

test('a preview counts its own earlier effects toward a budget, and spends nothing', async () => {
  const rules = { once: { ...ON_VISITS, budget: { max: 1, per: '1d' }, refuse: 'Enough.' } };
  const server = await ruled(rules, { twice: flow([VISIT, { ...VISIT, id: 'again' }]) });
  const { body } = await server.admin.post(`/api/workflows/${await server.idOf('twice')}/preview`, {
    recordId: 1,
  });

  expect(body.stopsAt.error).toContain('Enough.');
  expect((await setVisits(server.admin)).status).toBe(200);
});

test('a test case meets refusals, approvals and budgets', async () => {
  const rules = {
    ...MANY,
    most: { ...ON_VISITS, budget: { sum: 'after.visits', max: 20, per: '1d' }, refuse: 'Enough.' },
  };
  const twice = flow([FORM, { ...VISIT, set: { visits: 3 } }]);
  const typing = (visits, script, expected) => ({
    name: `${visits} visits`,
    workflow: 'twice',
    record: '1',
    script: [{ step: 'form', confirm: true, values: { visits } }, ...script],
    expect: expected,
  });
  const approved = [{ step: 'form', confirm: true, approvers: 1 }];
  const cases = [
    typing(2, [], { status: 'finished' }),
    typing(9, approved, { status: 'finished' }),
    typing(21, [], { status: 'failed', error: 'Enough.' }),
    typing(19, approved, { status: 'failed', error: 'Enough.' }),
  ];
  const files = { 'tests/rules.yaml': JSON.stringify(cases) };
  const { dir } = createProject({ settings: { rules }, workflows: { twice }, files });
  const { code, stdout, stderr } = await countersign(['test', '--dir', dir]);

  expect(stdout + stderr).toContain('4 passed');
  expect(code).toBe(0);
});
