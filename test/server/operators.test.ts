import { expect, test } from 'vitest';
import { gate } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { on, startWithActions, VISIT_ACTION } from '../tools/company.ts';

const CONFIRM = { ...VISIT, mode: 'confirm' };

onEachStore((start) => {
  test('an action with an idempotency key runs once, unless it did not happen', async () => {
    const [began, held] = [gate(), gate()];
    let refusals = 1;
    const slow = {
      ...VISIT_ACTION,
      async run(call) {
        if (refusals-- > 0) call.refuse('Not now.');
        began.open();
        await held.opened;

        return VISIT_ACTION.run(call);
      },
    };
    const half = {
      ...VISIT_ACTION,
      name: 'half',
      run: (call) => VISIT_ACTION.run(call).then(() => Promise.reject(new Error())),
    };
    const server = await startWithActions([slow, half], {}, start);
    const send = (name, id, by = server.admin) =>
      by.post('/api/actions/execute', { ...on(name, [id]), idempotencyKey: name });

    expect((await send('visit', 1)).text).toContain('Not now.');
    const both = Promise.all([send('visit', 1), send('visit', 1)]);
    await began.opened;
    held.open();
    expect([...(await both), await send('visit', 1)].map(({ body }) => body.message)).toEqual(
      Array(3).fill('Visited Ana Sample.'),
    );
    expect((await send('visit', 2)).status).toBe(409);

    expect((await send('half', 2)).text).toBe((await send('half', 2)).text);
    expect([1, 2].map((id) => server.customer(id).visits)).toEqual([1, 1]);

    const junior = await server.person({ role: 'junior' });
    await send('visit', 3, junior);
    await server.admin.post('/api/approvals/1/decision', { decision: 'approve' });
    expect((await send('visit', 3, junior)).body.approvalRequestId).toBe('1');
  });

  test('the inbox pages in each order, and its approvals include those of workflows', async () => {
    const server = await start({
      sql: `${SHOP_SQL}; with recursive n(i) as (select 4 union all select i + 1 from n where i < 52) insert into customers (id, name) select i, 'Sample' from n`,
      workflows: {
        ask: flow([ASK]),
        due: flow([{ ...ASK, due: '1d' }]),
        vote: flow([{ ...CONFIRM, approval: { inbox: 'reviews' } }]),
      },
    });
    for (let id = 1; id <= 52; id++) await server.run('ask', id);
    await server.run('due', 1);
    await server.run('vote', 2);

    async function runIds(query, cursor = '') {
      const { items, nextCursor } = (await server.admin.get(`/api/inbox?${query}${cursor}`)).body;

      return [
        ...items.map(({ runId }) => Number(runId)),
        ...(nextCursor ? await runIds(query, `&cursor=${nextCursor}`) : []),
      ];
    }
    const all = Array.from({ length: 54 }, (_, index) => index + 1);

    expect(await runIds('order=oldest')).toEqual(all);
    expect(await runIds('order=newest')).toEqual(all.toReversed());
    expect(await runIds('order=due')).toEqual([53, ...all.filter((id) => id !== 53)]);
    expect(await runIds('show=approvals')).toEqual([54]);
    expect(await runIds('search=ana')).toEqual([1, 53]);
    expect(await runIds('search=hash-of')).toEqual([]);
  });
});

test('a task is assigned only to somebody who may answer it', async () => {
  const server = await startServer({
    workflows: { vote: flow([{ ...CONFIRM, approval: { inbox: 'reviews', roles: ['admin'], count: 2 } }]) },
  });
  const [wrongRole, voter, other] = [
    await server.person(),
    await server.person({ role: 'admin' }),
    await server.person({ role: 'admin' }),
  ];
  await server.answer(await server.run('vote', 1), { confirm: true }, voter);
  const assign = async ({ user }) =>
    (await server.admin.post('/api/runs/1/assign', { userId: user.id })).status;

  expect([
    await assign(server.admin),
    await assign(wrongRole),
    await assign(voter),
    await assign(other),
  ]).toEqual([422, 422, 422, 200]);
  expect((await server.admin.get('/api/runs/1/assignees?stepIndex=0')).body.items).toEqual([
    { id: other.user.id, email: other.user.email },
  ]);
});

test("a run's detail says who retried, revised and aborted it, why and when", async () => {
  const server = await startServer({
    workflows: { bad: flow([ASK, { ...VISIT, set: { name: '${{ record.note }}' } }]) },
  });
  await server.answer(await server.run('bad', 1), { comment: 'Looked' });
  for (const [verb, body] of [
    ['retry', {}],
    ['revise', { stepIndex: 0 }],
    ['abort', { reason: 'Duplicate' }],
  ]) {
    await server.admin.post(`/api/runs/1/${verb}`, body);
    await server.settled(1);
  }
  const { interventions } = (await server.admin.get('/api/runs/1/detail')).body;

  expect(
    interventions.map(({ by, label, reason, at }) => [
      by.email,
      label.split(' ')[0],
      reason,
      Date.parse(at) > 0,
    ]),
  ).toEqual([
    ['admin@example.com', 'answered', 'Looked', true],
    ['admin@example.com', 'retried', undefined, true],
    ['admin@example.com', 'revised', undefined, true],
    ['admin@example.com', 'aborted', 'Duplicate', true],
  ]);
});

test('a preview does not promise a run that an active one or a foreign key would stop', async () => {
  const remove = { id: 'remove', type: 'change', writes: [{ delete: 'customers', id: '${{ record.id }}' }] };
  const server = await startServer({ workflows: { remove: flow([remove]) } });
  const preview = async (recordId) =>
    server.admin.post(`/api/workflows/${await server.idOf('remove')}/preview`, { recordId });

  expect((await preview(1)).body.stopsAt).toMatchObject({
    reason: 'error',
    error: expect.stringMatching(/refer/),
  });
  expect((await preview(3)).body.stopsAt.reason).toBe('person');
  await server.run('remove', 3);
  expect((await preview(3)).text).toContain('already active');
  expect(server.customer(3)).toBeDefined();
});
