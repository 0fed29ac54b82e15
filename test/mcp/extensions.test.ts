import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { expect, test, vi } from 'vitest';
import { startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { throughEachDoor } from './doors.ts';

const form = { count: { type: 'number', required: true } };
const workflows = {
  open: flow([
    { ...ASK, assistantMayAnswer: true, form },
    { ...VISIT, set: { visits: '${{ steps.ask.count }}' } },
  ]),
  closed: flow([ASK]),
};
const capabilities = { elicitation: { form: {} } };
const accepted = { action: 'accept', content: { confirm: true, 'values.count': 7 } };

test('a client that declares tasks follows, answers and cancels a run as a task', async () => {
  const server = await startServer({ workflows });
  const tasks = new TasksClientExtension();
  await (await server.person()).assistant({ clientOptions: { extensions: [tasks], capabilities } });
  const start = async (name) => {
    const { task } = await tasks.callTool({
      name: 'triggerWorkflow',
      arguments: { workflowId: await server.idOf(name), recordId: '1' },
    });
    await server.settled(/Run (\d+)/.exec(task.statusMessage)[1]);

    return task.taskId;
  };

  const taskId = await start('open');
  expect(await tasks.get(taskId)).toMatchObject({
    status: 'input_required',
    inputRequests: { 'step-0': { method: 'elicitation/create' } },
  });
  await tasks.update(taskId, { 'step-0': accepted });
  expect(await tasks.waitFor(taskId, { pollIntervalMs: 10 })).toMatchObject({
    status: 'completed',
    result: { structuredContent: { runId: '1', runState: 'finished' } },
  });
  expect(server.customer(1).visits).toBe(7);

  const persons = await start('closed');
  await expect(
    tasks.update(persons, { 'step-0': { action: 'accept', content: { confirm: true } } }),
  ).rejects.toThrow(/for a person/);
  expect((await tasks.get(persons)).status).toBe('working');

  const strangers = new TasksClientExtension();
  await (await server.person({ team: 'finance' })).assistant({ clientOptions: { extensions: [strangers] } });
  await expect(strangers.get(persons)).rejects.toThrow(/not found/i);

  await tasks.cancel(persons);
  expect((await tasks.get(persons)).status).toBe('cancelled');
});

throughEachDoor((connect) => {
  test('a task that has ended stays so, a declined question ends it, and its id is not the run’s', async () => {
    const server = await startServer({ workflows });
    const person = await server.person();

    for (const [runId, declared] of [
      [1, {}],
      [2, capabilities],
    ]) {
      const tasks = new TasksClientExtension();
      await connect(person, { clientOptions: { extensions: [tasks], capabilities: declared } });
      const input = { workflowId: await server.idOf('open'), recordId: 1 };
      const { taskId } = (await tasks.callTool({ name: 'triggerWorkflow', arguments: input })).task;
      await server.settled(runId);
      await expect(tasks.get(String(runId))).rejects.toThrow(/not found/i);

      if (declared.elicitation) {
        expect((await tasks.get(taskId)).status).toBe('input_required');
        await tasks.update(taskId, { 'step-0': { action: 'decline' } });
      }
      const { status, result } = await tasks.get(taskId);
      expect([status, result.structuredContent]).toEqual([
        'completed',
        { runId: String(runId), runState: 'started' },
      ]);

      await tasks.update(taskId, { 'step-0': accepted });
      await tasks.cancel(taskId);
      expect((await server.settled(runId)).runState).toBe('started');

      await server.admin.post(`/api/runs/${runId}/abort`);
      expect(await tasks.get(taskId)).toMatchObject({ status, result });
    }
  });
});

test('a client that declares elicitation is asked only what the assistant may answer', async () => {
  const server = await startServer({ workflows });
  const assistant = await (await server.person()).assistant({ clientOptions: { capabilities } });
  const elicit = vi.fn().mockResolvedValueOnce(accepted).mockResolvedValueOnce({ action: 'cancel' });
  assistant.client.setRequestHandler('elicitation/create', elicit);
  const trigger = async (name, recordId) =>
    assistant.call('triggerWorkflow', { workflowId: await server.idOf(name), recordId, waitSeconds: 20 });

  expect(await trigger('open', 1)).toEqual({ runId: '1', runState: 'finished' });
  expect(server.customer(1).visits).toBe(7);
  expect(await trigger('open', 2)).toEqual({ runId: '2', runState: 'started' });
  expect(await trigger('closed', 1)).toEqual({ runId: '3', runState: 'started' });
  expect(elicit).toHaveBeenCalledTimes(2);
});

test('a waiting call sends progress, and at its limit says why the run is pending', async () => {
  const server = await startServer({ workflows, runtime: false });
  const assistant = await (await server.person()).assistant();
  const { runId } = await assistant.call('triggerWorkflow', {
    workflowId: await server.idOf('closed'),
    recordId: 1,
  });
  const onprogress = vi.fn();

  const { structuredContent } = await assistant.client.callTool(
    { name: 'getWorkflowRun', arguments: { runId, waitSeconds: 0.1 } },
    { onprogress },
  );

  expect(onprogress).toHaveBeenCalled();
  expect(structuredContent).toMatchObject({
    runState: 'pending',
    summary: { message: expect.stringContaining('no runtime') },
  });

  await server.restart({ runtime: true });
  expect((await server.settled(runId)).runState).toBe('started');
});

test('a list of more than 200 workflows says that it was cut', async () => {
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`w${index}`, flow([ASK])]));
  const server = await startServer({ workflows: many });
  const assistant = await (await server.person()).assistant();

  const { content, structuredContent } = await assistant.raw('listWorkflows');
  const rest = await assistant.call('listWorkflows', { cursor: structuredContent.nextCursor });
  const overHttp = await assistant.http.get('/api/workflow-orchestrator/mcp-workflows');

  expect(content[1].text).toContain('cut');
  expect(new Set([...JSON.parse(content[0].text), ...rest].map(({ name }) => name)).size).toBe(201);
  expect(overHttp.body).toHaveLength(200);
  expect(overHttp.headers.get('next-cursor')).toBe(structuredContent.nextCursor);
});
