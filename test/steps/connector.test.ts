import { expect, test } from 'vitest';
import { gate, listenOnLoopback } from '../support/loopback.ts';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { CHARGE, startBilling } from './billing.ts';

const PATIENT = { timeout: 10_000 };

test('a connector is called once a person has seen its arguments, and its result is kept', async () => {
  const { billing, settings } = await startBilling();
  const charge = flow([
    { ...CHARGE, mode: undefined },
    { id: 'end', type: 'end', output: '${{ steps.charge }}' },
  ]);
  const negative = flow([{ ...CHARGE, arguments: { customer: 'x', amount: -1 } }]);
  const server = await startServer({ workflows: { charge, negative }, settings });

  const run = await server.run('charge', 1);
  const detail = await server.admin.get(`/api/runs/${run.id}/detail`);
  expect(detail.body.task.call).toEqual({
    connector: 'billing',
    name: 'charge',
    values: { customer: 'Ana Sample', amount: 5 },
  });
  expect(billing.calls).toEqual([]);

  expect((await server.answer(run, { confirm: true })).summary.output).toEqual({
    text: 'Charged',
    result: { receipt: 1 },
  });
  expect(await server.activity()).toContainEqual(
    expect.objectContaining({ action: 'callTool', status: 'completed', runId: run.id }),
  );
  expect(lastEntry(await server.run('negative', 1)).context).toEqual({
    error: expect.stringContaining('The amount is negative.'),
  });

  billing.accessToken = 'changed';
  const refused = await server.run('negative', 2);
  expect(lastEntry(refused).context.error).toContain('could not be reached, or refused');
  expect(JSON.stringify([detail.text, refused])).not.toMatch(/fixed-secret|127\.0\.0\.1/);
});

test('a call that is cut off is repeated only if it is idempotent, and otherwise a person decides', async () => {
  const { billing, settings } = await startBilling();
  const workflows = { once: flow([CHARGE, VISIT]), safe: flow([{ ...CHARGE, idempotent: true }]) };
  const server = await startServer({ workflows, settings: { ...settings, limits: { callSeconds: 2 } } });
  const assistant = await server.admin.assistant();
  const cutNextCall = () => {
    billing.calls = [];
    billing.onCall = async (response) => billing.calls.length === 1 && response.destroy();
  };

  cutNextCall();
  const { runId } = await assistant.call('triggerWorkflow', {
    workflowId: await server.idOf('once'),
    recordId: 1,
    waitSeconds: 20,
  });
  expect(lastEntry(await server.settled(runId)).context).toMatchObject({
    awaitingInputReason: 'outcome-unknown',
  });
  expect((await assistant.refusal('abortWorkflowRun', { runId })).text).toContain('unknown');
  expect(await server.activity()).toContainEqual(
    expect.objectContaining({ action: 'callTool', status: 'unknown' }),
  );
  await server.admin.post(`/api/runs/${runId}/mark-done`);
  expect(pathOf(await server.settled(runId))).toEqual(['charge', 'visit', 'end']);
  expect(billing.calls).toHaveLength(1);

  cutNextCall();
  expect((await server.run('safe', 1)).runState).toBe('finished');
  expect(billing.calls).toEqual([billing.calls[0], billing.calls[0]]);

  billing.onCall = () => gate().opened;
  const timedOut = await server.run('once', 2);
  expect(lastEntry(timedOut).context.awaitingInputReason).toBe('outcome-unknown');
  billing.onCall = async () => {};
  expect((await server.retry(timedOut)).runState).toBe('finished');
});

onEachStore((start) => {
  test('an abort waits for a call in flight, and nothing after it happens', async () => {
    const { billing, settings } = await startBilling();
    const server = await start({ workflows: { charge: flow([CHARGE, VISIT]) }, settings });
    const path = `/api/workflows/${await server.idOf('charge')}/runs`;
    const [called, released] = [gate(), gate()];
    billing.onCall = () => {
      called.open();

      return released.opened;
    };

    await server.admin.post(path, { recordId: 1 });
    await called.opened;
    const aborting = server.admin.post('/api/runs/1/abort');
    await expect
      .poll(async () => (await server.admin.get('/api/runs/1')).body.summary.message, PATIENT)
      .toContain('will be aborted');
    expect((await server.admin.post(path, { recordId: 1 })).status).toBe(409);
    released.open();

    expect((await aborting).body).toMatchObject({
      runState: 'aborted',
      workflowHistory: [{ done: true }, { done: false }],
    });
    expect(server.customer(1).visits).toBe(0);
    expect((await server.activity('runId=1')).filter(({ status }) => status !== 'completed')).toEqual([]);
  });
});

test("a user's OAuth tokens are stored encrypted and refreshed; when that fails, a link mends the run", async () => {
  const { billing, settings } = await startBilling({ oauth: true });
  const server = await startServer({ workflows: { charge: flow([CHARGE]) }, settings });
  const ana = await server.person();

  async function signIn() {
    const { authorizationUrl } = (await ana.post('/api/connectors/billing/sign-in')).body;
    const reply = { code: 'the-code', state: new URL(authorizationUrl).searchParams.get('state') };
    expect((await server.admin.post('/api/connectors/billing/code', reply)).status).toBe(400);

    return (await ana.post('/api/connectors/billing/code', reply)).body;
  }

  const first = await server.run('charge', 1, { by: ana });
  expect(lastEntry(first).context).toEqual({ awaitingInputReason: 'needs-oauth-reauth' });
  expect(first.summary.question.prompt).toContain(`${server.url}/connectors/billing`);
  expect(await signIn()).toEqual({ resumedRuns: 1 });
  expect((await server.settled(first.id)).runState).toBe('finished');
  expect(
    (await server.inStore('select sealed from connector_credentials'))[0].sealed.toString('latin1'),
  ).not.toContain('secret');

  billing.accessToken = 'expired';
  const together = await Promise.all([1, 2, 3].map((id) => server.run('charge', id, { by: ana })));
  expect(together.map(({ runState }) => runState)).toEqual(Array(3).fill('finished'));
  expect(lastEntry(await server.run('charge', 3)).context.awaitingInputReason).toBe('needs-oauth-reauth');

  Object.assign(billing, { accessToken: 'expired', refreshToken: 'revoked' });
  const lapsed = await server.run('charge', 1, { by: ana });
  expect(lastEntry(lapsed).context.awaitingInputReason).toBe('needs-oauth-reauth');
  await signIn();
  expect((await server.settled(lapsed.id)).runState).toBe('finished');
  expect(billing.calls).toHaveLength(5);
});

test('the model fills only the arguments that the step leaves open', async () => {
  const { billing, settings } = await startBilling();
  const decisions = [{ amount: 12 }, { amount: 12, customer: 'Mallory' }];
  const model = await listenOnLoopback((_, response) => {
    const content = JSON.stringify({ reasoning: '', sure: true, decision: decisions.shift() });
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] }));
  });
  const server = await startServer({
    workflows: { charge: flow([{ ...CHARGE, ai: true, arguments: { customer: 'fixed' } }]) },
    settings: { ...settings, ai: { provider: 'openai-compatible', model: 'm', baseUrl: model.url } },
  });

  await server.run('charge', 1);
  expect((await server.run('charge', 2)).summary.question.form).toEqual({
    amount: { type: 'number', required: true },
  });
  expect(billing.calls).toMatchObject([{ customer: 'fixed', amount: 12 }]);
});
