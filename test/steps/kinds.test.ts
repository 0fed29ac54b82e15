import { expect, test } from 'vitest';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const output = (value) => ({ id: 'end', type: 'end', output: value });
const serverWith = (steps, rest = {}) => startServer({ workflows: { test: flow(steps, rest) } });

test('get-data reads the named fields, never a hidden one, and waits in confirm mode', async () => {
  const server = await serverWith([
    { id: 'some', type: 'get-data', fields: ['name'] },
    { id: 'all', type: 'get-data', mode: 'confirm' },
    output({
      some: '${{ steps.some }}',
      all: '${{ steps.all }}',
      who: '${{ user.email }}',
      isPast: "${{ now > timestamp('2020-01-01T00:00:00Z') }}",
    }),
  ]);

  const { summary } = await server.answer(await server.run('test', 1));

  expect(summary.output).toMatchObject({ all: { risk: 90 }, who: 'admin@example.com', isPast: true });
  expect(summary.output.some).toEqual({ name: 'Ana Sample' });
  expect(JSON.stringify(await server.inStore('select * from run_steps'))).not.toContain('hash-of');
});

test('load-related-record takes the only candidate, and lets a person pick among several', async () => {
  const server = await serverWith(
    [
      {
        id: 'order',
        type: 'load-related-record',
        relation: 'orders',
        filter: { field: 'status', operator: 'Equal', value: '${{ inputs.status }}' },
      },
      {
        id: 'close',
        type: 'update-data',
        mode: 'auto',
        on: 'order',
        set: { status: 'closed at ${{ record.total }}' },
      },
    ],
    { inputs: { status: { required: true } } },
  );
  const inputs = { status: 'paid' };

  expect((await server.run('test', 2, { inputs })).runState).toBe('finished');
  expect(lastEntry(await server.run('test', 3, { inputs })).context.error).toContain('no record');

  const picking = await server.run('test', 1, { inputs });
  expect(picking.summary.question.options).toEqual(['1', '2']);
  await expect(server.answer(picking, { answer: '3' })).rejects.toThrow(/must be one of/);
  expect(
    (await server.answer(picking, { answer: 2 })).workflowHistory[0].context.selectedOption,
  ).toBeUndefined();

  expect(server.shop.prepare('select status from orders order by id').pluck().all()).toEqual([
    'paid',
    'closed at 1500.00',
    'closed at 7.25',
  ]);
});

test('a condition compares decimals as numbers, and asks a person when no option holds', async () => {
  const server = await serverWith([
    {
      id: 'size',
      type: 'condition',
      options: [
        { answer: 'Large', when: 'record.balance > 100' },
        { answer: 'Medium', when: 'record.balance > 50' },
      ],
    },
    output('${{ steps.size.answer }}'),
  ]);

  expect((await server.run('test', 1)).summary.output).toBe('Medium');
  expect((await server.run('test', 2)).workflowHistory[0]).toMatchObject({
    context: { selectedOption: 'Large' },
    stepDefinition: {
      type: 'condition',
      outgoing: [{ stepId: 'end', answer: 'Large' }, { answer: 'Medium' }],
    },
  });
  expect((await server.answer(await server.run('test', 3), { answer: 'large' })).summary.output).toBe(
    'Large',
  );
});

test('update-data writes what a person fills into its open fields, and leaves the rest', async () => {
  const server = await serverWith([
    { id: 'edit', type: 'update-data', mode: 'manual', set: { status: 'edited' }, fields: ['note', 'risk'] },
  ]);

  await server.answer(await server.run('test', 1), { confirm: true, values: { note: '${{ record.name }}' } });

  expect(server.customer(1)).toMatchObject({ status: 'edited', note: '${{ record.name }}', risk: 90 });
});

test("a guideline's form is validated, and a decline follows onDecline or aborts", async () => {
  const server = await serverWith([
    { ...ASK, form: { amount: { type: 'number', required: true } }, onDecline: 'second' },
    { id: 'end', type: 'end', output: '${{ steps.ask.amount * 2 }}' },
    { ...ASK, id: 'second', next: 'declined' },
    { id: 'declined', type: 'end' },
  ]);

  const run = await server.run('test', 1);
  await expect(server.answer(run, { values: {} })).rejects.toThrow(/required/);
  expect((await server.answer(run, { values: { amount: '21' } })).summary.output).toBe(42);

  const turned = await server.answer(await server.run('test', 1), { confirm: false, comment: 'Not today' });
  expect(pathOf(turned)).toEqual(['ask', 'second']);
  expect((await server.answer(turned, { confirm: false })).summary).toMatchObject({
    status: 'aborted',
    message: expect.stringContaining('declined'),
  });
  expect(await server.activity()).toContainEqual(
    expect.objectContaining({ action: 'declineStep', detail: 'Not today' }),
  );
});

test('after an escalation the run acts as the person who took it, and is closed to assistants', async () => {
  const server = await serverWith([
    { id: 'up', type: 'escalation', inbox: 'payments' },
    { ...ASK, assistantMayAnswer: true },
    VISIT,
  ]);
  const starter = await server.person({ role: 'reader' });
  const assistant = await starter.assistant();
  const taker = await server.person({ team: 'finance' });
  const { runId } = await assistant.call('triggerWorkflow', {
    workflowId: await server.idOf('test'),
    recordId: 1,
  });

  const parked = await server.settled(runId);
  expect(lastEntry(parked).context).toEqual({ escalationState: 'escalating' });
  await expect(server.answer(parked, {}, starter)).rejects.toThrow(/payments/);

  const taken = await server.answer(parked, {}, taker);
  expect((await assistant.refusal('submitWorkflowInput', { runId, stepIndex: 1 })).code).toBe('forbidden');
  expect((await assistant.refusal('abortWorkflowRun', { runId })).text).toContain('escalated');

  expect((await server.answer(taken, {}, taker)).runState).toBe('finished');
  expect(await server.activity()).toContainEqual(
    expect.objectContaining({ action: 'update', userId: taker.user.id, client: null }),
  );
});

test('otherPerson keeps the starter from answering', async () => {
  const server = await serverWith([{ ...ASK, otherPerson: true }]);
  const run = await server.run('test', 1);

  await expect(server.answer(run)).rejects.toThrow(/someone other/);
  expect((await server.answer(run, {}, await server.person())).runState).toBe('finished');
});

test('a sub-workflow runs in line, at the version it had when the run began', async () => {
  const child = (status) =>
    flow([{ ...VISIT, set: { status } }, output('${{ record.total }}')], {
      collection: 'orders',
      teams: ['finance'],
      triggers: { manual: false },
    });
  const steps = [
    { id: 'order', type: 'load-related-record', mode: 'confirm', relation: 'orders' },
    { id: 'call', type: 'sub-workflow', workflow: 'settle', on: 'order' },
    output('${{ steps.call.output }}'),
  ];
  const server = await startServer({ workflows: { caller: flow(steps), settle: child('first') } });
  const waiting = await server.run('caller', 2);
  server.writeWorkflow('settle', child('second'));
  await server.restart();

  const status = () => server.shop.prepare('select status from orders where id = 3').pluck().get();
  const run = await server.answer(waiting, { answer: '3' });
  const marker = {
    isCardStep: false,
    done: true,
    childrenWorkflowId: await server.idOf('settle'),
    context: { subWorkflowVersion: 1 },
  };

  expect(run.summary.output).toBe(7.25);
  expect(run.workflowHistory.slice(1)).toMatchObject([
    { ...marker, stepDefinition: { type: 'start-sub-workflow' } },
    { stepName: 'visit' },
    { stepName: 'end', done: false },
    { ...marker, stepDefinition: { type: 'close-sub-workflow' } },
    { stepName: 'end', done: false },
  ]);
  expect(status()).toBe('first');

  const later = await server.answer(await server.run('caller', 2), { answer: '3' });

  expect(later.workflowHistory[1].context.subWorkflowVersion).toBe(2);
  expect(status()).toBe('second');
});

test('sub-workflows nest five deep, and cannot call each other in a circle', async () => {
  const calling = (workflow) => flow([{ id: 'call', type: 'sub-workflow', workflow }]);
  const chain = Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((level) => [`l${level}`, calling(`l${level - 1}`)]),
  );
  const server = await startServer({
    workflows: { l0: flow([VISIT]), ...chain, ping: calling('pong'), pong: calling('ping') },
  });

  expect((await server.run('l5', 1)).runState).toBe('finished');
  await expect(server.run('l6', 1)).rejects.toThrow(/404/);
  await server.restart();
  await expect(server.run('ping', 1)).rejects.toThrow(/needs fixing/);
});

test('revising a step cancels the later ones, whose writes stay', async () => {
  const server = await serverWith([
    { ...ASK, form: { text: {} } },
    VISIT,
    { ...ASK, id: 'last' },
    output('${{ steps.ask.text }}'),
  ]);
  const run = await server.answer(await server.run('test', 1), { values: { text: 'first' } });
  const revise = (stepIndex) => server.admin.post(`/api/runs/${run.id}/revise`, { stepIndex });

  expect((await revise(2)).status).toBe(409);
  await revise(0);
  const revised = await server.settled(run.id);
  expect(revised.workflowHistory).toMatchObject([
    { revised: true },
    { cancelled: true },
    { cancelled: true },
    { stepName: 'ask', originalStepIndex: 0 },
  ]);
  expect((await server.admin.get(`/api/runs/${run.id}/detail`)).body.steps[1]).toMatchObject({
    performed: true,
    mayRevise: false,
  });

  const back = await server.answer(revised, { values: { text: 'second' } });
  expect(lastEntry(back).context.awaitingInputReason).toBe('already-done');
  expect((await server.answer(await server.answer(back, { answer: 'Skip' }))).summary.output).toBe('second');
  expect(server.customer(1).visits).toBe(1);
});

test('a run that loops stops as a failed step', async () => {
  const server = await serverWith([
    {
      id: 'spin',
      type: 'condition',
      options: [{ answer: 'Again', when: 'true', next: 'spin' }, { answer: 'Stop' }],
    },
  ]);

  expect(lastEntry(await server.run('test', 1)).context.error).toContain('after 1,000 steps');
});

test('a task can be taken and released, and assigned by a manager to someone who can work on it', async () => {
  const server = await serverWith([ASK]);
  const [ana, ben, outsider] = [
    await server.person(),
    await server.person(),
    await server.person({ team: 'finance' }),
  ];
  const { id } = await server.run('test', 1);
  const assign = async (who, to) =>
    (await who.post(`/api/runs/${id}/assign`, { userId: to?.user.id ?? null })).status;

  expect([
    await assign(ana, ben),
    await assign(ana, ana),
    await assign(ben, ben),
    await assign(ana, null),
  ]).toEqual([403, 200, 409, 200]);
  expect([await assign(server.admin, outsider), await assign(server.admin, ben)]).toEqual([422, 200]);
  expect((await ana.get('/api/inboxes/team:operations/runs')).body.items).toMatchObject([
    { assignee: { email: ben.user.email } },
  ]);
});
