import { expect, test } from 'vitest';
import { CHARGE, startBilling } from '../steps/billing.ts';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const READ = { id: 'read', type: 'get-data' };
const YES = { confirm: true };
const update = (id, set, rest = {}) => ({ id, type: 'update-data', mode: 'auto', set, ...rest });
const choice = (prompt) => ({
  id: 'review',
  type: 'condition',
  mode: 'manual',
  prompt,
  options: [{ answer: 'Approve' }, { answer: 'Reject', next: 'end' }],
});
const changeOf = (field, before, after) => ({
  collectionName: 'customers',
  recordId: '1',
  field,
  before,
  after,
});

/** Writes the balance that it is handed into the note. */
const ACTIONS = {
  'actions.mjs': `export default [{
    name: 'refund', collection: 'customers', form: { amount: { type: 'number' } },
    async run({ records: [customer], values, data }) {
      await data.update('customers', customer.id, { note: 'refunded ' + (values.amount ?? customer.balance) });
    },
  }];`,
};
const NEEDING_APPROVAL = {
  roles: {
    ...SHOP_SETTINGS.roles,
    support: {
      ...SHOP_SETTINGS.roles.support,
      actions: { '*': { can: ['trigger'], requireApproval: true } },
    },
  },
};

onEachStore((start) => {
  test('a field that is set from an earlier reading of itself is computed from today, and other readings stay', async () => {
    const steps = [
      READ,
      ASK,
      update('count', { visits: '${{ steps.read.visits + 1 }}', note: 'was ${{ steps.read.visits }}' }),
      { id: 'end', type: 'end', output: '${{ steps.read.visits }}' },
    ];
    const server = await start({ workflows: { count: flow(steps) } });
    const run = await server.run('count', 1);
    server.shop.exec('update customers set visits = 100');

    expect((await server.answer(run)).summary.output).toBe(0);
    expect(server.customer(1)).toMatchObject({ visits: 101, note: 'was 0' });
  });

  test('a person who confirmed such a field is asked again', async () => {
    const count = update('count', { visits: '${{ steps.read.visits + 1 }}' }, { mode: 'confirm' });
    const server = await start({ workflows: { count: flow([READ, count]) } });
    const run = await server.run('count', 1);
    server.shop.exec('update customers set visits = 100');

    const again = await server.answer(run, YES);
    expect(again.summary.question.changed).toEqual([changeOf('visits', 0, 100)]);
    expect(server.customer(1).visits).toBe(100);

    await server.answer(again, YES);
    expect(server.customer(1).visits).toBe(101);
  });

  test.each(['record.balance', 'steps.read.balance'])(
    'a confirmation that showed %s holds only while it is so',
    async (shown) => {
      const refund = update(
        'refund',
        { note: 'refunded' },
        { mode: 'confirm', prompt: `Refund \${{ ${shown} }}?` },
      );
      const server = await start({ workflows: { refund: flow([READ, refund]) } });
      const run = await server.run('refund', 1);
      server.shop.exec('update customers set balance = 9999.99, risk = 1 where id = 1');

      const again = await server.answer(run, YES);
      expect(server.customer(1).note).toBeNull();
      expect(lastEntry(again).context.awaitingInputReason).toBe('values-changed');
      expect(again.summary.question).toMatchObject({
        stepIndex: 2,
        prompt: 'Refund 9999.99?',
        changed: [changeOf('balance', '99.50', '9999.99')],
      });
      expect((await server.admin.post(`/api/runs/${run.id}/answer`, { stepIndex: 1, ...YES })).status).toBe(
        409,
      );

      server.shop.exec('update customers set risk = 2 where id = 1');
      expect((await server.answer(again, YES)).runState).toBe('finished');
      expect(server.customer(1).note).toBe('refunded');
    },
  );

  test('a parked approval does not overwrite a newer rejection that took the record out of its segment', async () => {
    const kyc = flow([choice('Verify?'), update('verify', { status: 'verified' })], {
      segments: ['unverified'],
    });
    const server = await start({ workflows: { kyc } });
    const run = await server.run('kyc', 1);
    server.shop.exec("update customers set status = 'rejected' where id = 1");

    const again = await server.answer(run, { answer: 'Approve' });
    expect(again.summary.question).toMatchObject({
      options: ['Approve', 'Reject'],
      changed: [changeOf('status', 'pending', 'rejected')],
    });
    expect((await server.answer(again, { answer: 'Reject' })).runState).toBe('finished');
    expect(server.customer(1).status).toBe('rejected');
  });

  test('an approval request runs only on the record that its approver has seen', async () => {
    const server = await start({ files: ACTIONS, settings: NEEDING_APPROVAL });
    const [clerk, second] = [await server.person(), await server.person({ role: 'admin' })];
    const { approvalRequestId } = await (await clerk.assistant()).call('executeAction', {
      collectionName: 'customers',
      actionName: 'refund',
      recordIds: [1],
    });
    const approve = (by, rest = {}) =>
      by.post(`/api/approvals/${approvalRequestId}/decision`, { decision: 'approve', ...rest });
    server.shop.exec('update customers set balance = 70000 where id = 1');

    expect((await approve(server.admin)).body.errors[0]).toMatchObject({
      status: 409,
      detail: expect.stringContaining('(balance)'),
    });
    expect((await approve(server.admin, { revision: 0 })).status).toBe(409);
    expect((await approve(second)).status).toBe(409);
    expect(server.customer(1).note).toBeNull();
    expect((await server.admin.get('/api/approvals')).body.items).toMatchObject([
      { status: 'pending', revision: 1, changed: [changeOf('balance', '99.50', '70000.00')] },
    ]);

    expect((await approve(server.admin)).body.status).toBe('completed');
    expect(server.customer(1).note).toBe('refunded 70000.00');
  });
});

test("an action's step is asked again when its values, or the record that its approver saw, have changed", async () => {
  const step = { id: 'refund', type: 'trigger-action', action: 'refund' };
  const workflows = {
    given: flow([READ, { ...step, values: { amount: '${{ steps.read.balance }}' } }]),
    whole: flow([{ ...step, mode: 'auto' }]),
  };
  const server = await startServer({ workflows, files: ACTIONS, settings: NEEDING_APPROVAL });
  const runs = [await server.run('given', 1), await server.run('whole', 1, { by: await server.person() })];
  server.shop.exec('update customers set balance = 70000 where id = 1');

  for (const run of runs)
    expect((await server.answer(run, YES)).summary.question.changed).toEqual([
      changeOf('balance', '99.50', '70000.00'),
    ]);
  expect(server.customer(1).note).toBeNull();

  await server.answer(await server.settled(runs[0].id), YES);
  expect(server.customer(1).note).toBe('refunded 70000');
});

test("the run's own writes, and what a guideline asks for, outdate nothing", async () => {
  const steps = [
    READ,
    { ...ASK, prompt: 'Correct the name ${{ record.name }}' },
    choice('${{ record.status }} after ${{ steps.read.visits }} visits'),
    update('lock', { status: 'locked' }),
    VISIT,
    update('unlock', { status: '${{ steps.read.status }}' }),
  ];
  const server = await startServer({ workflows: { lock: flow(steps, { segments: ['unverified'] }) } });
  const run = await server.answer(await server.run('lock', 1));
  server.shop.exec("update customers set name = 'Corrected' where id = 1");

  expect((await server.answer(run, { answer: 'Approve' })).runState).toBe('finished');
  expect(server.customer(1)).toMatchObject({ status: 'pending', visits: 1 });
});

test('an answer that is outdated after an effect is asked for again, and the effect is not repeated', async () => {
  const steps = [
    choice('Pay ${{ record.balance }}?'),
    VISIT,
    ASK,
    update('pay', { note: 'paid ${{ record.balance }}' }),
  ];
  const server = await startServer({ workflows: { pay: flow(steps) } });
  const run = await server.answer(await server.run('pay', 1), { answer: 'Approve' });
  server.shop.exec('update customers set balance = 5 where id = 1');

  const again = await server.answer(run);
  expect(again.summary.question).toMatchObject({
    prompt: 'Pay 5.00?',
    changed: [changeOf('balance', '99.50', '5.00')],
  });
  expect(server.customer(1).note).toBeNull();

  const finished = await server.answer(again, { answer: 'Approve' });
  expect(pathOf(finished)).toEqual(['review', 'visit', 'ask', 'pay', 'review', 'pay', 'end']);
  expect(server.customer(1)).toMatchObject({ note: 'paid 5.00', visits: 1 });
});

test('`require` reads its steps again when the write is made, and nobody is asked if it is already false', async () => {
  const close = update('close', { status: 'closed' }, { mode: 'confirm', require: 'steps.read.risk > 50' });
  const server = await startServer({ workflows: { close: flow([READ, close]) } });
  const run = await server.run('close', 1);
  server.shop.exec('update customers set risk = 0 where id = 1');

  for (const failed of [await server.answer(run, YES), await server.run('close', 2)])
    expect(failed.summary).toMatchObject({ status: 'failed', message: expect.stringContaining('requires') });
  expect((await server.answer(await server.run('close', 3), YES)).runState).toBe('finished');
  expect([1, 2, 3].map((id) => server.customer(id).status)).toEqual(['pending', 'pending', 'closed']);
});

test('`require` holds back an action and a call to a connector too', async () => {
  const { billing, settings } = await startBilling();
  const guarded = (step) => flow([READ, { ...step, mode: 'confirm', require: 'steps.read.risk > 50' }]);
  const workflows = {
    refund: guarded({ id: 'refund', type: 'trigger-action', action: 'refund' }),
    charge: guarded(CHARGE),
  };
  const server = await startServer({ workflows, settings, files: ACTIONS });
  const runs = [await server.run('refund', 1), await server.run('charge', 1)];
  server.shop.exec('update customers set risk = 0 where id = 1');

  for (const run of runs) expect((await server.answer(run, YES)).summary.message).toContain('requires');
  expect([server.customer(1).note, billing.calls]).toEqual([null, []]);
});

test('what changed is told only to those who may read its record', async () => {
  const order = { id: 'order', type: 'load-related-record', relation: 'orders' };
  const server = await startServer({
    workflows: { pay: flow([order, choice('Pay ${{ steps.order.total }}?'), VISIT]) },
  });
  const run = await server.run('pay', 2);
  server.shop.exec('update orders set total = 4321');
  const again = await server.answer(run, { answer: 'Approve' });
  const local = await server.person({ role: 'local', tags: { country: 'FR' } });

  expect(again.summary.question.changed).toMatchObject([{ collectionName: 'orders', after: '4321.00' }]);
  for (const path of [`/api/runs/${run.id}`, `/api/runs/${run.id}/detail`]) {
    const { status, text } = await local.get(path);
    expect([status, text.includes('4321.00')]).toEqual([200, false]);
  }
});

test('the entry of a change to a related record names who approved it', async () => {
  const steps = [
    { id: 'customer', type: 'load-related-record', relation: 'customer' },
    { ...VISIT, on: 'customer', mode: 'confirm' },
  ];
  const server = await startServer({ workflows: { visit: flow(steps, { collection: 'orders' }) } });
  const approver = await server.person();
  await server.answer(await server.run('visit', 3), YES, approver);

  expect(await server.activity('collectionName=customers&recordId=2')).toMatchObject([
    { action: 'update', status: 'completed', detail: `Approved by ${approver.user.email}.` },
  ]);
});

test('whoever is asked again about a step that has been done is told so', async () => {
  const pay = update('pay', { note: 'paid' }, { mode: 'confirm', prompt: 'Pay ${{ record.balance }}?' });
  const server = await startServer({ workflows: { pay: flow([pay, ASK, VISIT]) } });
  const run = await server.answer(await server.run('pay', 1), YES);
  server.shop.exec('update customers set balance = 5, note = null where id = 1');

  const again = await server.answer(run);
  expect(again.summary.question.prompt).toContain('has been done, and is not done again');

  await server.answer(again, YES);
  expect(server.customer(1)).toMatchObject({ note: null, visits: 1 });
});
