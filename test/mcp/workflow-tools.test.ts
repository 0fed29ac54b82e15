import Ajv2020 from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { throughEachDoor } from './doors.ts';

const note = flow(
  [
    { id: 'profile', type: 'get-data', fields: ['name', 'balance'] },
    VISIT,
    {
      id: 'why',
      type: 'guideline',
      assistantMayAnswer: true,
      prompt: 'Why?',
      form: { text: { required: true } },
    },
    {
      id: 'save',
      type: 'update-data',
      mode: 'auto',
      set: { note: 'configured-secret ${{ steps.why.text }}' },
    },
    { id: 'end', type: 'end', output: { said: '${{ steps.why.text }}', given: '${{ inputs.reason }}' } },
  ],
  { description: 'Takes a note', inputs: { reason: { type: 'string' } } },
);

throughEachDoor((connect) => {
  test('preview, trigger, read the question, answer it and get the output', async () => {
    const server = await startServer({ workflows: { note, ask: flow([ASK, VISIT]) } });
    const ana = await server.person();
    const assistant = await connect(ana, { name: 'Claude' });
    const workflowId = await server.idOf('note');

    expect(await assistant.call('listWorkflows', { collectionName: 'orders' })).toEqual([]);
    expect(await assistant.call('listWorkflows', { collectionName: 'customers' })).toContainEqual({
      workflowId,
      name: 'note',
      collectionName: 'customers',
      description: 'Takes a note',
      inputs: { reason: { type: 'string', required: false } },
    });
    expect(await assistant.call('previewWorkflow', { workflowId, recordId: 1 })).toMatchObject({
      steps: [{ stepName: 'profile' }, { stepName: 'visit' }, { stepName: 'why' }],
      changes: [{ recordId: '1', before: { visits: 0 }, after: { visits: 1 } }],
      stopsAt: { stepName: 'why', reason: 'person' },
    });
    expect(server.customer(1).visits).toBe(0);

    const asText = {
      workflowId,
      recordId: 1,
      inputs: '{"reason": "{\\"a\\": 1}"}',
      waitSeconds: '20',
      idempotencyKey: null,
    };
    const { runId } = await assistant.call('triggerWorkflow', asText);
    const { summary } = await assistant.call('getWorkflowRun', { runId: Number(runId) });
    expect(summary.question).toMatchObject({ stepIndex: 2, prompt: 'Why?', assistantMayAnswer: true });

    const teammate = await (await server.person()).assistant();
    const reply = { runId, stepIndex: 2, values: { text: 'asked' }, waitSeconds: 20 };
    expect(await teammate.refusal('submitWorkflowInput', reply)).toMatchObject({ code: 'forbidden' });
    expect(await teammate.refusal('abortWorkflowRun', { runId })).toMatchObject({ code: 'forbidden' });

    const result = await assistant.raw('submitWorkflowInput', reply);
    const run = JSON.parse(result.content[0].text);
    expect(result.structuredContent).toEqual(run);
    expect(run.summary).toMatchObject({ status: 'finished', output: { said: 'asked', given: '{"a": 1}' } });
    expect(run.workflowHistory[2].context).toEqual({
      manuallyCompleted: true,
      completedBy: ana.user.id,
      answeredByAssistant: true,
    });
    expect(await server.activity('type=write')).toContainEqual(
      expect.objectContaining({
        client: 'Claude',
        label: expect.stringMatching(/^answered .* as the assistant$/),
      }),
    );

    for (const absent of [
      'Ana Sample',
      '99.5',
      'hash-of',
      'configured-secret',
      ana.user.email,
      'support',
      'cs_',
      'token',
    ]) {
      expect(JSON.stringify(result)).not.toContain(absent);
    }

    const persons = await assistant.call('triggerWorkflow', {
      workflowId: await server.idOf('ask'),
      recordId: '2',
      waitSeconds: 20,
    });
    const before = await assistant.call('getWorkflowRun', { runId: persons.runId });
    const refusal = await assistant.refusal('submitWorkflowInput', {
      runId: persons.runId,
      stepIndex: 0,
      confirm: true,
    });
    expect(refusal.text).toContain(`${server.url}/runs/${persons.runId}`);
    expect(await assistant.call('getWorkflowRun', { runId: persons.runId })).toEqual(before);
    expect(await assistant.call('abortWorkflowRun', { runId: persons.runId })).toEqual({
      runId: persons.runId,
      runState: 'aborted',
    });
    expect(server.customer(2).visits).toBe(0);
    expect((await assistant.call('listWorkflowRuns', { status: 'aborted' })).runs).toMatchObject([
      { selectedRecordId: '2' },
    ]);
  });

  test('a waiting run has two shapes, and a failed one stays started', async () => {
    const server = await startServer({
      workflows: {
        ask: flow([ASK]),
        pause: flow([{ ...VISIT, automaticCompletion: false }]),
        fail: flow([{ ...VISIT, set: { name: null } }]),
      },
    });
    const assistant = await connect(await server.person());
    const parked = async (name) => {
      const { runId } = await assistant.call('triggerWorkflow', {
        workflowId: await server.idOf(name),
        recordId: '1',
      });

      return assistant.call('getWorkflowRun', { runId, waitSeconds: 20 });
    };

    const asking = await parked('ask');
    expect(asking).toMatchObject({
      runState: 'started',
      engine: 'orchestrator',
      triggerType: 'mcp',
      renderingId: 'operations',
      lockedAt: null,
    });
    expect(asking.workflowHistory).toEqual([
      {
        stepName: 'ask',
        stepIndex: 0,
        done: false,
        isCardStep: true,
        context: {},
        stepDefinition: {
          type: 'task',
          taskType: 'guideline',
          title: 'Have a look',
          executionType: 'manual',
          automaticCompletion: true,
          outgoing: [{ stepId: 'end', buttonText: 'Continue' }],
        },
      },
    ]);

    const paused = await parked('pause');
    expect(paused).toMatchObject({
      runState: 'started',
      summary: { status: 'waiting' },
      workflowHistory: [{ done: true, context: {} }],
    });
    expect((await server.answer(paused)).runState).toBe('finished');
    expect(server.customer(1).visits).toBe(1);

    const failed = await parked('fail');
    expect(failed).toMatchObject({ runState: 'started', summary: { status: 'failed' } });
    expect(lastEntry(failed).context.error).toContain('name');
  });

  test('tools/list holds what the settings and the scopes allow, in plain JSON Schema', async () => {
    const server = await startServer();
    const ana = await server.person();
    const { tools } = await (await connect(ana)).client.listTools();
    const ajv = new Ajv2020({ strict: false, validateFormats: false });

    expect(tools).toHaveLength(23);
    for (const { inputSchema, outputSchema, annotations } of tools) {
      for (const schema of [inputSchema, outputSchema]) {
        expect(schema.type).toBe('object');
        expect(JSON.stringify(schema)).not.toMatch(/\$ref|draft-07/);
        expect(ajv.validateSchema(schema)).toBe(true);
      }
      expect(Object.keys(annotations).sort()).toEqual([
        'destructiveHint',
        'idempotentHint',
        'openWorldHint',
        'readOnlyHint',
      ]);
    }

    server.writeSettings({ mcp: { enabledTools: ['listWorkflows', 'triggerWorkflow'] } });
    await server.restart();
    const reader = await connect(ana, { scopes: ['mcp:read'] });

    expect((await reader.client.listTools()).tools.map(({ name }) => name).sort()).toEqual([
      'describeCollection',
      'listWorkflows',
    ]);
    expect(await reader.refusal('getWorkflowRun', { runId: 1 })).toMatchObject({ code: 'forbidden' });
    expect(
      await reader.refusal('triggerWorkflow', { workflowId: crypto.randomUUID(), recordId: 1 }),
    ).toMatchObject({ code: 'insufficient_scope' });
    expect((await reader.http.get('/api/workflow-orchestrator/mcp-workflows/runs/1')).status).toBe(403);
  });
});
