import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const YES = { confirm: true };
const approval = {
  inbox: 'payments',
  roles: ['support'],
  count: '${{ record.balance > 500 ? 2 : record.balance > 50 ? 1 : 0 }}',
};
const PAY = {
  id: 'pay',
  type: 'update-data',
  approval,
  assistantMayAnswer: true,
  set: { note: 'paid ${{ record.balance }}' },
};
const PAYING = flow([PAY, { id: 'end', type: 'end', output: '${{ steps.pay.approvers }}' }]);

async function withVoters(start, workflows = { pay: PAYING }) {
  const server = await start({ workflows });
  const voter = (profile = {}) => server.person({ team: 'finance', ...profile });
  const vote = (run, by, reply = YES) =>
    by.post(`/api/runs/${run.id}/answer`, { stepIndex: run.summary.question.stepIndex, ...reply });

  return { server, voter, vote, first: await voter(), second: await voter() };
}

onEachStore((start) => {
  test('two different people must agree, and the question keeps its stepIndex until they have', async () => {
    const { server, vote, first, second } = await withVoters(start);
    const run = await server.run('pay', 2);
    expect((await first.get('/api/inboxes/payments/runs')).body.items).toHaveLength(1);

    const once = await server.answer(run, YES, first);
    expect(once.summary.question).toMatchObject({ stepIndex: 0, votes: { needed: 2, missing: 1 } });
    expect((await vote(run, first)).status).toBe(409);
    expect((await second.get(`/api/runs/${run.id}/detail`)).body.task.approval).toMatchObject({
      count: 2,
      votes: [{ email: first.user.email }],
    });
    expect(server.customer(2).note).toBeNull();

    const emails = [first.user.email, second.user.email];
    expect((await server.answer(once, YES, second)).summary.output).toEqual(emails);
    expect((await first.get(`/api/runs/${run.id}`)).body.runState).toBe('finished');
    expect((await server.activity()).find(({ action }) => action === 'update').detail).toBe(
      `Approved by ${emails.join(', ')}.`,
    );
  });

  test('simultaneous votes each count once', async () => {
    const { server, vote, first, second } = await withVoters(start);
    const run = await server.run('pay', 2);

    await Promise.all([first, first, first].map((by) => vote(run, by)));
    expect((await server.settled(run.id)).summary.question.votes.missing).toBe(1);
    await Promise.all([second, second].map((by) => vote(run, by)));
    expect((await server.settled(run.id)).summary.output).toHaveLength(2);
  });
});

test('a count of 0 goes ahead unasked', async () => {
  const { server } = await withVoters(startServer);

  expect((await server.run('pay', 3)).summary.output).toEqual([]);
  expect(server.customer(3).note).toBe('paid 5.00');
});

test('the starter, an assistant, another role and another inbox have no vote', async () => {
  const { server, voter, vote, first } = await withVoters(startServer);
  const assistant = await first.assistant();
  const { runId } = await assistant.call('triggerWorkflow', {
    workflowId: await server.idOf('pay'),
    recordId: 1,
    waitSeconds: 20,
  });
  const run = await server.settled(runId);
  const colleague = await (await voter()).assistant();

  for (const by of [first, await voter({ role: 'reader' }), server.admin])
    expect((await vote(run, by)).status).toBe(403);
  for (const { refusal } of [assistant, colleague])
    expect(await refusal('submitWorkflowInput', { runId, stepIndex: 0, ...YES })).toMatchObject({
      code: 'forbidden',
    });
  expect((await server.settled(runId)).summary.question).toMatchObject({
    assistantMayAnswer: false,
    votes: { missing: 1 },
  });
});

test('one decline declines', async () => {
  const { server, first, second } = await withVoters(startServer);
  const once = await server.answer(await server.run('pay', 2), YES, first);

  expect((await server.answer(once, { confirm: false }, second)).runState).toBe('aborted');
});

test('a changed value cancels the votes, and the count is computed anew', async () => {
  const { server, first } = await withVoters(startServer);
  const run = await server.run('pay', 1);
  server.shop.exec('update customers set balance = 900 where id = 1');

  const again = await server.answer(run, YES, first);
  expect(again.summary.question).toMatchObject({ stepIndex: 1, votes: { needed: 2, missing: 2 } });
  expect(lastEntry(again).context.awaitingInputReason).toBe('values-changed');
  expect(server.customer(1).note).toBeNull();
});

test('votes count together only for the same values', async () => {
  const step = {
    id: 'pay',
    type: 'update-data',
    fields: ['note'],
    approval: { inbox: 'payments', count: 2 },
  };
  const { server, first, second } = await withVoters(startServer, { pay: flow([step]) });
  const run = await server.run('pay', 1);
  const saying = (note) => ({ ...YES, values: { note } });

  await server.answer(run, saying('10'), first);
  expect((await server.answer(run, saying('9000'), second)).summary.question.votes.missing).toBe(1);
  expect((await first.get(`/api/runs/${run.id}/detail`)).body.task.suggested.values).toEqual({
    note: '9000',
  });
  await server.answer(run, saying('9000'), first);
  expect(server.customer(1).note).toBe('9000');
});

test('an approval that needed nobody is asked after all, if the amount rises before the write', async () => {
  const steps = [
    { id: 'gate', type: 'guideline', approval },
    ASK,
    { ...PAY, approval: undefined, mode: 'auto' },
  ];
  const { server, first } = await withVoters(startServer, { pay: flow(steps) });
  const run = await server.run('pay', 3);
  server.shop.exec('update customers set balance = 100 where id = 3');

  const asked = await server.answer(run);
  expect(asked.summary.question).toMatchObject({ title: 'gate', votes: { needed: 1 } });
  expect(server.customer(3).note).toBeNull();
  await server.answer(asked, YES, first);
  expect(server.customer(3).note).toBe('paid 100.00');
});

test('a count that is no whole number fails the step', async () => {
  const step = { ...PAY, approval: { inbox: 'payments', count: '${{ record.note }}' } };
  const { server } = await withVoters(startServer, { pay: flow([step]) });

  expect(lastEntry(await server.run('pay', 1)).context.error).toMatch(/whole number/);
});

test('votes given in a branch are asked for again, all of them, if their values change before the join', async () => {
  const both = flow([
    { id: 'checks', type: 'parallel', branches: ['agree', 'ask'], next: 'write' },
    {
      id: 'agree',
      type: 'update-data',
      prompt: 'Pay ${{ record.balance }}?',
      approval,
      set: { status: 'agreed' },
      next: 'write',
    },
    { ...ASK, next: 'write' },
    { id: 'write', type: 'update-data', mode: 'auto', set: { note: 'paid ${{ record.balance }}' } },
  ]);
  const { server, first, second } = await withVoters(startServer, { both });
  const { id, summary } = await server.run('both', 2);
  async function answer(by, { stepIndex }) {
    expect((await by.post(`/api/runs/${id}/answer`, { stepIndex, ...YES })).status).toBe(200);

    return (await server.settled(id)).summary;
  }

  const [agree, ask] = [true, false].map((hasVotes) =>
    summary.questions.find(({ votes }) => Boolean(votes) === hasVotes),
  );
  await answer(first, agree);
  await answer(second, agree);
  server.shop.exec('update customers set balance = 9000 where id = 2');
  const { question } = await answer(server.admin, ask);

  expect(question).toMatchObject({ votes: { needed: 2, missing: 2 }, changed: [{ field: 'balance' }] });
  await answer(first, question);
  expect(server.customer(2).note).toBeNull();
  await answer(second, question);
  expect(server.customer(2).note).toMatch(/^paid 9000/);
});
