import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS } from '../support/shop.ts';

const INPUTS = { amount: { type: 'number', required: true }, reason: { type: 'string' } };
const mark = flow(
  [
    {
      id: 'mark',
      type: 'update-data',
      prompt: 'Mark with ${{ inputs.amount + 1 }}?',
      set: { status: '${{ inputs.reason }} ${{ inputs.amount + 1 }}' },
    },
  ],
  { collection: 'orders', inputs: INPUTS },
);
const parent = (inputs) =>
  flow(
    [
      { id: 'orders', type: 'query', relation: 'orders' },
      { id: 'each', type: 'for-each', in: 'orders', workflow: 'mark', inputs },
    ],
    { inputs: { reason: { type: 'string' } } },
  );
const workflows = { mark, all: parent({ amount: '${{ record.balance }}' }) };
const statuses = (server) =>
  server.shop.prepare('select status from orders where customer_id = 1').pluck().all();

test("a child gets its inputs beside the run's, and its questions rest on where they came from", async () => {
  const server = await startServer({ workflows });
  let run = await server.run('all', 1, { inputs: { reason: 'late' } });
  expect(run.summary.question.prompt).toBe('Mark with 100.5?');

  server.shop.exec('update customers set balance = 10 where id = 1');
  run = await server.answer(run, { confirm: true });
  expect([run.summary.question.prompt, lastEntry(run).context.awaitingInputReason]).toEqual([
    'Mark with 11?',
    'values-changed',
  ]);

  run = await server.answer(await server.answer(run, { confirm: true }), { confirm: true });
  expect([run.runState, statuses(server)]).toEqual(['finished', ['late 11', 'late 11']]);
});

test('a masked value stays masked inside the child', async () => {
  const collections = {
    customers: { ...SHOP_SETTINGS.collections.customers, maskedFields: { balance: {} } },
  };
  const server = await startServer({ workflows, settings: { collections } });
  const run = await server.run('all', 1);

  expect(run.summary.question.prompt).toBe('Mark with ••••?');
  expect((await server.admin.get(`/api/runs/${run.id}/detail`)).text).not.toMatch(/99\.5|100\.5/);
});

test('a value that the form of the child refuses fails the step, and a wrong name is found by check', async () => {
  const server = await startServer({
    workflows: { mark, text: parent({ amount: '${{ record.name }}' }), misspelt: parent({ amout: 1 }) },
  });

  expect(lastEntry(await server.run('text', 1)).context.error).toMatch(/"amount" must be a number/);
  await expect(server.run('misspelt', 1)).rejects.toThrow(/Unknown .*mark.* input .*amout/);
});
