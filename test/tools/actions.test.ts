import { expect, test } from 'vitest';
import { loadActions } from '../../src/actions/code/load.ts';
import { ActionRefusal } from '../../src/index.ts';
import { gate } from '../support/loopback.ts';
import { createProject } from '../support/server.ts';
import { on, startWithActions, VISIT_ACTION } from './company.ts';

const action = (name: string, rest: object) => ({
  name,
  collection: 'customers',
  run: () => 'Done.',
  ...rest,
});

test('an action writes with the grants of a workflow step, and each write is logged', async () => {
  const wipe = action('wipe', { run: ({ data }) => data.delete('orders', [1]) });
  const server = await startWithActions([VISIT_ACTION, wipe]);
  const clerk = await server.person({ role: 'clerk' });
  const { call, refusal } = await clerk.assistant();

  expect((await call('describeCollection', { collectionName: 'customers' })).actions).toEqual([
    { name: 'visit', type: 'single', description: null, hasForm: true },
    { name: 'wipe', type: 'single', description: null, hasForm: false },
  ]);
  expect(await call('executeAction', on('visit', [1], { note: 'Hi' }))).toEqual({
    success: true,
    message: 'Visited Ana Sample.',
  });
  expect((await refusal('executeAction', on('wipe'))).text).toContain('may not delete');

  expect((await server.activity('type=write&channel=mcp')).reverse()).toMatchObject([
    { label: 'ran the action "visit" via MCP', status: 'completed', recordIds: ['1'] },
    {
      label: 'updated visits, note in the action "visit"',
      userId: clerk.user.id,
      changes: [{ before: { visits: 0 }, after: { visits: 1, note: 'Hi' } }],
    },
    { label: 'ran the action "wipe" via MCP', status: 'failed' },
  ]);
});

test('a direct call needs `trigger`, a known name and records that fit the scope', async () => {
  const count = ({ recordIds }) => `[${recordIds}]`;
  const server = await startWithActions([
    VISIT_ACTION,
    action('many', { scope: 'bulk', run: count }),
    action('all', { scope: 'global', run: count }),
  ]);
  const { call, refusal } = await server.admin.assistant();

  for (const role of ['trainee', 'reader']) {
    const other = await (await server.person({ role })).assistant();

    expect((await other.call('describeCollection', { collectionName: 'customers' })).actions).toEqual([]);
    expect((await other.refusal('getActionForm', on('visit'))).code).toBe('forbidden');
    expect((await other.refusal('executeAction', on('visit'))).code).toBe('forbidden');
  }

  expect((await refusal('executeAction', on('vist'))).text).toContain('visit, many, all');
  expect((await call('executeAction', on('many', [1, '01', 2]))).message).toBe('[1,2]');
  expect((await call('executeAction', on('all', null))).message).toBe('[]');
  expect((await refusal('executeAction', on('many', [1, 99]))).code).toBe('not_found');
  for (const input of [on('visit', [1, 2]), on('many', []), on('all', [1]), on('visit', [1], { nose: 'x' })])
    expect((await refusal('executeAction', input)).code).toBe('invalid_input');
  expect(server.customer(1).visits).toBe(0);
});

test('a dynamic form grows with its values, which it sees in their own types', async () => {
  const form = ({ partial }) => ({
    partial: { type: 'boolean', required: true },
    ...(partial === true && { amount: { type: 'number', required: true } }),
  });
  const server = await startWithActions([
    action('pay', { form, run: ({ values }) => JSON.stringify(values) }),
  ]);
  const { call, refusal } = await server.admin.assistant();
  const formFor = (values) => call('getActionForm', on('pay', [1], values));

  expect(await formFor({ amount: 5 })).toEqual({
    fields: [{ name: 'partial', type: 'boolean', isRequired: true }],
    canExecute: false,
    requiredFields: ['partial'],
    skippedFields: ['amount'],
    needsApproval: false,
  });
  expect(await formFor({ partial: 'true', amount: 'five' })).toMatchObject({
    fields: [{ value: true }, { problem: expect.stringContaining('must be a number') }],
    requiredFields: ['amount'],
  });
  expect((await formFor({ partial: 'true', amount: '5' })).canExecute).toBe(true);
  expect((await refusal('executeAction', on('pay', [1], { partial: true }))).text).toContain(
    '"amount" is required',
  );
  expect((await call('executeAction', on('pay', [1], { partial: 'true', amount: '5' }))).message).toBe(
    '{"partial":true,"amount":5}',
  );
});

test("only a refusal's text reaches the caller", async () => {
  const crash = () => Promise.reject(new Error('pay.internal:8443 said no'));
  const server = await startWithActions([
    action('crash', { run: (context) => VISIT_ACTION.run(context).then(crash) }),
    action('bad-form', { form: crash }),
    action('refuse', { run: ({ refuse }) => refuse('Too late.') }),
    action('throw', { run: () => Promise.reject(new ActionRefusal('Too soon.')) }),
  ]);
  const { refusal } = await server.admin.assistant();
  const texts = [];

  for (const name of ['crash', 'bad-form', 'refuse', 'throw']) {
    const { code, text } = await refusal('executeAction', on(name));
    expect(code).toBe('action_failed');
    texts.push(text);
  }

  expect(texts.join()).toMatch(/had made until then stay.*could not be built.*Too late\..*Too soon\./);
  expect(JSON.stringify([texts, await server.activity()])).not.toContain('pay.internal');
  expect(JSON.stringify(server.logs)).toContain('pay.internal');
});

test('an action that hangs has an unknown outcome, and can no longer write', async () => {
  const started = gate();
  const hang = action('hang', { run: (context) => new Promise(() => started.open(context)) });
  const server = await startWithActions([hang], { settings: { limits: { callSeconds: 1 } } });
  const { refusal } = await server.admin.assistant();

  expect(await refusal('executeAction', on('hang'))).toMatchObject({
    code: 'timeout',
    text: expect.stringContaining('may have happened'),
  });
  expect((await server.activity('type=write'))[0]).toMatchObject({
    action: 'executeAction',
    status: 'unknown',
  });

  const context = await started.opened;
  expect(context.signal.aborted).toBe(true);
  await expect(context.data.update('customers', 1, { visits: 9 })).rejects.toThrow('no longer write');
  expect(server.customer(1).visits).toBe(0);
});

test.for([
  ['export default {};', 'must be a list'],
  ["throw new Error('No key');", 'cannot be loaded. Error: No key'],
  ['export default [null];', 'the action number 1'],
  ["export default [{ name: 'a', collection: 'c' }];", 'run: must be a function'],
  ["export default [{ name: 'a', collection: 'c', run() {}, scop: 'bulk' }];", '"scop"'],
  [
    "export default [{ name: 'a', collection: 'c', run() {}, form: { f: { type: 'text' } } }];",
    'form.f.type',
  ],
  ["const a = { name: 'a', collection: 'c', run() {} }; export default [a, a];", 'two actions'],
])('%s is refused with its reason', async ([text, reason]) => {
  await expect(loadActions(createProject({ files: { 'actions.mjs': text } }).dir)).rejects.toThrow(reason);
});
