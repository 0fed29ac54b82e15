import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { on, startWithActions } from '../tools/company.ts';

const AMOUNT = { type: 'number', required: true, min: 0.01, max: 100, decimals: 2, default: 10 };
const ending = (output) => ({ id: 'done', type: 'end', output });

test('inputs keep to their limits, and assistants are told those', async () => {
  const inputs = { amount: AMOUNT, day: { type: 'date', min: '2026-01-01', max: '2026-12-31' } };
  const server = await startServer({
    workflows: { pay: flow([ending('${{ inputs.amount }}')], { inputs }) },
  });
  const assistant = await server.admin.assistant();
  const trigger = { workflowId: await server.idOf('pay'), recordId: 1 };

  expect(JSON.stringify(await assistant.call('listWorkflows', {}))).toContain(
    '"default":10,"min":0.01,"max":100,"decimals":2',
  );
  for (const [given, output] of [
    [{}, 10],
    [{ amount: '' }, 10],
    [{ amount: '100.000', day: '2026-12-31T23:00' }, 100],
  ])
    expect((await server.run('pay', 1, { inputs: given })).summary.output).toBe(output);
  for (const [given, message] of [
    [{ amount: 0 }, 'must be at least 0.01'],
    [{ amount: '100.01' }, 'must be at most 100'],
    [{ amount: 1.005 }, 'at most 2 decimals'],
    [{ day: '2025-12-31' }, 'on or after 2026-01-01'],
  ])
    expect((await assistant.refusal('triggerWorkflow', { ...trigger, inputs: given })).text).toContain(
      message,
    );
});

test('a guideline and a sub-workflow take their defaults', async () => {
  const server = await startServer({
    workflows: {
      child: flow([ending('${{ inputs.amount + 1 }}')], { inputs: { amount: AMOUNT } }),
      parent: flow([
        { id: 'ask', type: 'guideline', form: { amount: AMOUNT } },
        { id: 'child', type: 'sub-workflow', workflow: 'child' },
        ending(['${{ steps.ask.amount }}', '${{ steps.child.output }}']),
      ]),
    },
  });
  const run = await server.run('parent', 1);

  await expect(server.answer(run, { values: { amount: 101 } })).rejects.toThrow('at most 100');
  expect((await server.answer(run, { values: {} })).summary.output).toEqual([10, 11]);
});

test("an action's form takes limits, defaults, records and lists", async () => {
  const of = { order: { type: 'record', collection: 'orders', required: true }, amount: AMOUNT };
  const form = (values) => ({ amount: AMOUNT, ...(values.amount === 10 && { lines: { type: 'list', of } }) });
  const server = await startWithActions([
    { name: 'split', collection: 'customers', form, run: ({ values }) => JSON.stringify(values) },
  ]);
  const { call, refusal } = await server.admin.assistant();

  expect(await call('getActionForm', on('split'))).toMatchObject({
    canExecute: true,
    fields: [
      { default: 10, max: 100 },
      { type: 'list', of: { order: { collection: 'orders' } } },
    ],
  });
  expect(
    JSON.parse(
      (await call('executeAction', on('split', [1], { lines: 'Order;Amount\n01;2,5\n2;' }))).message,
    ),
  ).toEqual({
    amount: 10,
    lines: [
      { order: '1', amount: 2.5 },
      { order: '2', amount: 10 },
    ],
  });
  expect((await refusal('executeAction', on('split', [1], { lines: [{ order: 99 }] }))).text).toContain(
    'no record "99"',
  );
});
