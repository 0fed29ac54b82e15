import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { countersign } from '../support/command.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';

const ORDERS = "insert into orders values (4, 2, 900, 'paid'), (5, 2, 9000, 'paid')";
const refund = (limit, more = {}) => ({
  id: 'refund',
  type: 'update-data',
  title: 'Refund',
  set: { status: 'refunded' },
  approval: { inbox: 'payments', count: `\${{ record.total > ${limit} ? 2 : 1 }}` },
  ...more,
});
const gated = (when) => [
  {
    id: 'size',
    type: 'condition',
    options: [
      { answer: 'High', when },
      { answer: 'Low', next: 'refund' },
    ],
  },
  { ...ASK, approval: { inbox: 'payments', count: 2 } },
  refund(0, { approval: undefined, mode: 'auto' }),
];
const onOrders = (steps) => flow(steps, { collection: 'orders', triggers: undefined });

/** Publishes the steps from the editor, and runs them to their end on the orders of 20, 1,500, 900 and 9,000. */
async function withPast(steps, settings = {}) {
  const server = await startServer({ settings });
  const { admin } = server;
  const approvers = [await server.person({ team: 'finance' }), await server.person({ team: 'finance' })];
  const { id } = (await admin.post('/api/editor/workflows', { name: 'Refund', collection: 'orders' })).body;
  const path = `/api/editor/workflows/${id}`;
  const save = async (next, by = admin) =>
    (
      await by.put(path, {
        revision: (await admin.get(path)).body.revision,
        definition: { name: 'Refund', ...onOrders(next) },
      })
    ).body;
  await admin.post(`${path}/publish`, { revision: (await save(steps)).revision });
  server.shop.exec(ORDERS);

  for (const order of [1, 2, 4, 5]) {
    let run = await server.run('Refund', order);
    for (const approver of approvers)
      if (run.runState !== 'finished') run = await server.answer(run, { confirm: true }, approver);
  }

  async function impactOf(next) {
    await save(next);
    const { body } = await admin.post(`${path}/impact`, {});
    const kinds = Object.fromEntries(
      body.runs.map(({ recordId, differences }) => [recordId, differences.map(({ kind }) => kind).join()]),
    );

    return { ...body, kinds };
  }

  return { server, impactOf };
}

test("a higher threshold in an approval's count names the runs that would have needed fewer people", async () => {
  const { server, impactOf } = await withPast([refund(500)]);
  await server.run('Refund', 3);
  // What the runs saw counts, and not what the rows hold today.
  server.shop.exec('update orders set total = 1');

  expect(await impactOf([refund(5000)])).toMatchObject({
    weakened: [{ stepId: 'refund' }],
    parked: [{ stepId: 'refund', count: 1 }],
    comparedRuns: 5,
    runs: [
      {
        recordId: '4',
        differences: [{ kind: 'fewer-people', message: 'It would have needed 1 person in place of 2.' }],
      },
      { recordId: '2' },
    ],
  });
  expect((await impactOf([refund(10)])).kinds).toEqual({ 1: 'more-people' });
  expect(await impactOf([refund(500, { prompt: 'Sure?' })])).toMatchObject({ weakened: [], runs: [] });
});

test('a higher threshold in a condition does too, and a value that no run has read cannot be told', async () => {
  const { impactOf } = await withPast(gated('record.total > 500'));
  const raised = await impactOf(gated('record.total > 5000'));

  expect(raised.kinds).toEqual({ 2: 'fewer-people,another-way', 4: 'fewer-people,another-way' });
  expect(raised.weakened).toEqual([
    { stepId: 'ask', message: expect.stringContaining('may be passed by more runs') },
  ]);
  expect((await impactOf(gated('record.total > 5000 || record.customer_id == 1'))).kinds).toEqual({
    1: 'cannot-tell',
    2: 'cannot-tell',
    4: 'cannot-tell',
  });
});

test('other values, a false require and a removed approval are named', async () => {
  const { impactOf } = await withPast([refund(500)]);
  const set = { status: '${{ record.total > 1000 ? "sent back" : "refunded" }}' };

  expect((await impactOf([refund(500, { set })])).kinds).toEqual({ 2: 'other-values', 5: 'other-values' });
  expect(Object.keys((await impactOf([refund(500, { require: 'record.total < 5000' })])).kinds)).toEqual([
    '5',
  ]);
  expect((await impactOf([refund(500, { approval: undefined })])).weakened[0].message).toBe(
    '"Refund" no longer needs approval.',
  );
  expect(
    (await impactOf([{ ...refund(0), id: 'early', title: 'Early', approval: undefined }, refund(500)]))
      .weakened,
  ).toEqual([{ stepId: 'refund', message: '"Refund" does not stand before "Early".' }]);
});

test('a threshold tells nothing of a masked value', async () => {
  const collections = { ...SHOP_SETTINGS.collections, orders: { maskedFields: { total: {} } } };
  const { impactOf } = await withPast([refund(500)], { collections });

  expect(Object.values((await impactOf([refund(5000)])).kinds)).toEqual(Array(4).fill('cannot-tell'));
});

test('check --diff says the same of the files, as the docs show it', async () => {
  const server = await startServer({ workflows: { refund: { ...onOrders([refund(500)]), name: 'Refund' } } });
  const approvers = [await server.person({ team: 'finance' }), await server.person({ team: 'finance' })];
  const diff = () => countersign(['check', '--diff', '--dir', server.dir]);
  server.shop.exec(ORDERS);
  await server.answer(await server.run('Refund', 1), { confirm: true }, approvers[0]);
  await server.answer(
    await server.answer(await server.run('Refund', 2), { confirm: true }, approvers[0]),
    { confirm: true },
    approvers[1],
  );
  await server.run('Refund', 4);
  expect((await diff()).stdout).toContain('The files are as they were published.');

  server.writeWorkflow('refund', { ...onOrders([refund(5000)]), name: 'Refund' });
  const [, shown] = /```text\n(.*?)```/s.exec(readFileSync('docs/changing-workflows.md', 'utf8'));
  expect(await diff()).toMatchObject({ code: 0, stdout: expect.stringContaining(shown) });
});

test('with publishing.otherPerson, only a manager who has not worked on a draft publishes it', async () => {
  const server = await startServer({ settings: { publishing: { otherPerson: true } } });
  const [editor, second] = [
    await server.person({ level: 'editor' }),
    await server.person({ level: 'process-owner' }),
  ];
  const { id } = (
    await server.admin.post('/api/editor/workflows', { name: 'Visit', collection: 'customers' })
  ).body;
  const path = `/api/editor/workflows/${id}`;
  const { revision } = (
    await server.admin.put(path, { revision: 1, definition: { name: 'Visit', ...flow([VISIT]) } })
  ).body;
  const publish = async (by) => (await by.post(`${path}/publish`, { revision })).body;

  expect(await publish(server.admin)).toMatchObject({ version: null, publishAskedBy: 'admin@example.com' });
  expect(await publish(server.admin)).toMatchObject({ version: null });
  expect(await publish(editor)).toMatchObject({ version: null });
  expect(await publish(second)).toMatchObject({ version: 1, publishAskedBy: null });
});
