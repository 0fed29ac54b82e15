import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { SHOP_SETTINGS } from '../support/shop.ts';

const HEADER = { name: 'Refund', collection: 'customers', inputs: { amount: { type: 'number' } } };
const countAbove = (limit) => `\${{ steps.sum.total + inputs.amount > ${limit} ? 2 : 1 }}`;
const CREDIT = {
  create: 'orders',
  as: 'credit',
  set: { customer_id: '${{ record.id }}', total: '${{ inputs.amount }}', status: 'credit' },
};
const NOTE = {
  update: 'customers',
  id: '${{ record.id }}',
  set: { note: '${{ record.name }} at ${{ record.risk }}' },
};
const stepsWith = (
  change = {},
  output = 'Credit ${{ steps.refund.created.credit.id }}',
  total = '${{ steps.sum.total }}',
) => [
  { id: 'sum', type: 'query', relation: 'orders', aggregate: { total: { sum: 'total' } } },
  {
    id: 'refund',
    type: 'change',
    approval: { inbox: 'reviews', count: countAbove(500) },
    writes: [CREDIT, NOTE],
    ...change,
  },
  { id: 'end', type: 'end', output: { text: output, total } },
];
const ANSWERED = { script: [{ step: 'refund', confirm: true }] };
const UNANSWERED = { script: [], expect: { status: 'waiting' } };

async function recorded(walk, settings?) {
  const server = await startServer({ settings });
  const { admin } = server;
  const { id } = (await admin.post('/api/editor/workflows', { name: 'Refund', collection: 'customers' }))
    .body;
  const path = `/api/editor/workflows/${id}`;
  const save = async (steps) =>
    (
      await admin.put(path, {
        revision: (await admin.get(path)).body.revision,
        definition: { ...HEADER, steps },
      })
    ).body.revision;
  await save(stepsWith());
  expect(
    (await admin.post(`${path}/cases`, { name: '600', record: 2, inputs: { amount: 600 }, ...walk })).status,
  ).toBe(201);

  return {
    server,
    path,
    publish: async (steps) => admin.post(`${path}/publish`, { revision: await save(steps) }),
  };
}

test.each([
  ['answered', ANSWERED],
  ['left waiting', UNANSWERED],
])('a walk that was %s holds its approvers and its writes', async (_, walk) => {
  const { publish } = await recorded(walk);
  const weaker = [
    { approval: { inbox: 'reviews', count: countAbove(5000) } },
    { approval: { inbox: 'payments', count: 2 } },
    { approval: undefined },
    { approval: undefined, mode: 'auto' },
    { writes: [{ ...CREDIT, set: { ...CREDIT.set, total: 601 } }, NOTE] },
    { writes: [CREDIT] },
    { writes: [CREDIT, NOTE, { delete: 'vouchers', id: '7' }] },
  ];

  for (const change of weaker) expect((await publish(stepsWith(change))).text).toContain('\\"600\\" fails');
  expect((await publish(stepsWith())).status).toBe(200);
});

test('a case holds its output, and later data does not break it', async () => {
  const { server, publish } = await recorded(ANSWERED);
  server.shop.exec(`
    update customers set risk = 99, name = 'Renamed' where id = 2;
    delete from orders where id = 3;
    update orders set customer_id = 2 where id = 1;
    insert into orders values (70, 2, 5000, 'paid')`);

  expect((await publish(stepsWith({}, undefined, 0))).text).toContain('The output is another');
  expect((await publish(stepsWith())).body).toMatchObject({ version: 1 });
  expect(server.customer(2).risk).toBe(99);
});

test('a case keeps no masked value, and shows its rows only to those who may read them', async () => {
  const admin = { collections: { '*': { can: ['read', 'create', 'update'], reveal: ['name'] } } };
  const { server, path } = await recorded(ANSWERED, {
    roles: { ...SHOP_SETTINGS.roles, admin },
    collections: { customers: { maskedFields: { name: {} } } },
  });
  const local = await server.person({ level: 'editor', role: 'local', tags: { country: 'PT' } });

  const { body, text } = await server.admin.post(`${path}/cases/compare`, { name: '600' });
  expect(body).toEqual({
    testCase: expect.objectContaining({
      given: expect.objectContaining({ orders: { 3: expect.anything() } }),
    }),
  });
  expect(text).not.toContain('Ben');
  expect((await local.post(`${path}/cases/compare`, { name: '600' })).body).toEqual({
    failure: expect.not.stringContaining('7.25'),
  });
});
