import { expect, test } from 'vitest';
import { sweepUploads } from '../../src/forms/uploads.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { lastEntry } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { ATTACH_ACTION, startWithActions, upload, VISIT_ACTION } from './company.ts';

function running(action: string, step = {}) {
  return flow([
    { id: 'act', type: 'trigger-action', mode: 'auto', action, ...step },
    { id: 'end', type: 'end', output: '${{ steps.act.message }}' },
  ]);
}

const taskOf = async (server, run) => (await server.admin.get(`/api/runs/${run.id}/detail`)).body.task;

test('`trigger-in-workflow` runs the action in a step, and a preview never does', async () => {
  const server = await startWithActions([VISIT_ACTION], {
    workflows: { visit: running('visit', { values: { note: 'For ${{ record.name }}' } }) },
  });
  const { call } = await (await server.person({ role: 'trainee' })).assistant();
  const input = { workflowId: await server.idOf('visit'), recordId: 1 };

  expect((await call('previewWorkflow', input)).stopsAt).toMatchObject({
    stepName: 'act',
    reason: 'outside-call',
  });
  expect(server.customer(1).visits).toBe(0);

  const { runId } = await call('triggerWorkflow', input);
  expect((await server.settled(runId)).summary.output).toBe('Visited Ana Sample.');
  expect(server.customer(1)).toMatchObject({ visits: 1, note: 'For Ana Sample' });
  expect((await server.activity(`type=write&runId=${runId}`)).slice(0, 2)).toMatchObject([
    { action: 'update', channel: 'mcp', client: 'test-assistant' },
    { action: 'executeAction', status: 'completed' },
  ]);

  const refused = await server.run('visit', 2, { by: await server.person() });
  expect(lastEntry(refused).context.error).toContain('may not trigger');
});

test('a person fills in what the form lacks, and is asked again for the fields that brings up', async () => {
  const form = ({ how }) => ({
    who: { required: true },
    how: { required: true, enum: ['cash', 'card'] },
    ...(how === 'card' && { digits: { type: 'number', required: true } }),
  });
  const pay = { name: 'pay', collection: 'customers', form, run: ({ values }) => JSON.stringify(values) };
  const server = await startWithActions([pay], {
    workflows: { pay: running('pay', { values: { who: 'Ana' } }) },
  });

  const first = await server.run('pay', 1);
  expect(Object.keys(first.summary.question.form)).toEqual(['how']);
  await expect(server.answer(first, { confirm: true, values: { how: 'cash', who: 'Ben' } })).rejects.toThrow(
    'not expected',
  );

  const second = await server.answer(first, { confirm: true, values: { how: 'card' } });
  expect(Object.keys(second.summary.question.form)).toEqual(['digits']);

  const done = await server.answer(second, { confirm: true, values: { digits: '42' } });
  expect(done.summary.output).toBe('{"who":"Ana","how":"card","digits":42}');
});

test('after the confirmation, only another person with `approve` answers the approval', async () => {
  const server = await startWithActions([VISIT_ACTION], {
    workflows: { visit: running('visit', { mode: 'confirm', assistantMayAnswer: true }) },
  });
  const junior = await server.person({ role: 'junior' });
  const { call, refusal } = await junior.assistant();
  const { runId } = await call('triggerWorkflow', {
    workflowId: await server.idOf('visit'),
    recordId: 1,
    waitSeconds: 20,
  });

  const asked = await call('submitWorkflowInput', {
    runId,
    stepIndex: 0,
    confirm: true,
    values: { note: 'Hi' },
    waitSeconds: 20,
  });
  expect(await taskOf(server, asked)).toMatchObject({
    kind: 'approval',
    call: { name: 'visit', values: { note: 'Hi' } },
  });

  expect((await refusal('submitWorkflowInput', { runId, stepIndex: 1, confirm: true })).code).toBe(
    'forbidden',
  );
  await expect(server.answer(asked, { confirm: true }, junior)).rejects.toThrow('someone else');
  await expect(server.answer(asked, { confirm: true }, await server.person())).rejects.toThrow(
    'may not approve',
  );
  await expect(server.answer(asked, { confirm: true, values: { note: 'Other' } })).rejects.toThrow(
    'not expected',
  );
  expect(server.customer(1).visits).toBe(0);

  expect((await server.answer(asked, { confirm: true })).runState).toBe('finished');
  expect(server.customer(1)).toMatchObject({ visits: 1, note: 'Hi' });
});

test('a run keeps the file that it was given until its approval, days later', async () => {
  const server = await startWithActions([ATTACH_ACTION], { workflows: { attach: running('attach') } });
  const junior = await server.person({ role: 'junior' });

  const first = await server.run('attach', 1, { by: junior });
  expect(first.summary.question.form.file.type).toBe('file');

  await expect(server.answer(first, { confirm: true, values: { file: 'a.txt' } }, junior)).rejects.toThrow(
    'must be the fileHandle',
  );

  const file = await upload(await junior.assistant(), 'kept');
  const waiting = await server.answer(first, { confirm: true, values: { file } }, junior);
  server.advanceClock(2 * 86_400_000);
  await sweepUploads(server.core);

  expect((await server.answer(waiting, { confirm: true })).summary.output).toBe('a.txt (text/plain): kept');
});

test('a throw or a hang is "outcome unknown" unless the action is idempotent', async () => {
  const keys = [];
  const hang = () => new Promise(() => {});
  const flaky = ({ idempotencyKey }) =>
    keys.push(idempotencyKey) === 1 ? Promise.reject(new Error('pay.internal')) : 'Paid.';
  const server = await startWithActions(
    [
      { name: 'flaky', collection: 'customers', run: flaky },
      { name: 'hang', collection: 'customers', run: hang },
      { name: 'safe', collection: 'customers', run: hang, idempotent: true },
    ],
    {
      workflows: { flaky: running('flaky'), hang: running('hang'), safe: running('safe') },
      settings: { limits: { callSeconds: 1 } },
    },
  );
  const runs = await Promise.all(['flaky', 'hang', 'safe'].map((name) => server.run(name, 1)));

  expect(runs.map((run) => lastEntry(run).context.error)).toEqual([
    expect.stringMatching(/^Outcome unknown.*"flaky" failed: It met an error, which is in the server's log/),
    expect.stringMatching(/^Outcome unknown/),
    expect.stringMatching(/^The action did not finish within/),
  ]);

  expect((await server.retry(runs[0])).summary.output).toBe('Paid.');
  expect(keys).toEqual([expect.any(String), keys[0]]);
});

test('the model fills the open fields, and a person does when it is unsure', async () => {
  const replies = [true, false].map((sure) => ({
    reasoning: 'Sample.',
    sure,
    decision: { note: 'By the model' },
  }));
  const model = await listenOnLoopback((_request, response) => {
    const message = { role: 'assistant', content: JSON.stringify(replies.shift()) };

    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ choices: [{ index: 0, finish_reason: 'stop', message }] }));
  });
  const server = await startWithActions([VISIT_ACTION], {
    workflows: { visit: running('visit', { ai: true }) },
    settings: { ai: { provider: 'openai-compatible', model: 'sample', baseUrl: model.url } },
  });

  expect((await server.run('visit', 1)).runState).toBe('finished');
  expect(server.customer(1).note).toBe('By the model');
  expect((await server.run('visit', 2)).summary.question.form).toHaveProperty('note');
  expect(server.customer(2).visits).toBe(0);
});
