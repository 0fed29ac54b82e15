import { expect, test } from 'vitest';
import { lastEntry, pathOf } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const review = flow([
  { id: 'profile', type: 'get-data', fields: ['name', 'risk'] },
  {
    id: 'risk',
    type: 'condition',
    options: [
      { answer: 'High', when: 'steps.profile.risk > 70', next: 'review' },
      { answer: 'Low', next: 'visit' },
    ],
  },
  {
    id: 'review',
    type: 'condition',
    mode: 'manual',
    prompt: 'Is ${{ steps.profile.name }} fine?',
    options: [
      { answer: 'Approve', next: 'visit' },
      { answer: 'Reject', next: 'end' },
    ],
  },
  VISIT,
  { id: 'end', type: 'end', output: { risk: '${{ steps.profile.risk }}' } },
]);

onEachStore((startServer) => {
  test('an assistant lists, triggers and follows a workflow that a person answers', async () => {
    const server = await startServer({ workflows: { review } });
    const ana = await server.person();
    const assistant = await ana.assistant();

    const [{ workflowId, ...listed }] = await assistant.call('listWorkflows');
    expect(listed).toEqual({ name: 'review', collectionName: 'customers' });

    const started = await assistant.call('triggerWorkflow', { workflowId, recordId: '1', waitSeconds: 20 });
    expect(started).toEqual({ runId: '1', runState: 'started' });

    const parked = await assistant.call('getWorkflowRun', { runId: started.runId });
    expect(parked.summary).toMatchObject({
      status: 'waiting',
      url: `${server.url}/runs/1`,
      question: {
        stepIndex: 2,
        prompt: 'Is Ana Sample fine?',
        options: ['Approve', 'Reject'],
        assistantMayAnswer: false,
      },
    });
    expect((await ana.get('/api/inboxes/reviews/runs')).body.items).toMatchObject([
      { id: 1, recordLabel: 'Ana Sample' },
    ]);
    expect((await ana.get('/api/inboxes')).body.items[0]).toMatchObject({ name: 'reviews', count: 1 });

    await ana.post('/api/runs/1/answer', { stepIndex: 2, answer: 'Approve' });
    const finished = await assistant.call('getWorkflowRun', { runId: 1, waitSeconds: 20 });

    expect(finished.summary).toMatchObject({ status: 'finished', output: { risk: 90 } });
    expect(pathOf(finished)).toEqual(['profile', 'risk', 'review', 'visit', 'end']);
    expect(lastEntry(finished)).toMatchObject({
      done: false,
      stepDefinition: { type: 'end', executionType: 'manual', outgoing: [] },
    });
    expect(server.customer(1).visits).toBe(1);
    expect((await assistant.call('listWorkflowRuns', { recordId: 1 })).runs).toMatchObject([{ id: 1 }]);
    expect((await server.activity('type=write&collectionName=customers&recordId=1')).reverse()).toMatchObject(
      [
        {
          label: 'requested the workflow "review" via MCP',
          runId: null,
          status: 'completed',
          client: 'test-assistant',
        },
        { label: 'triggered the workflow "review" via MCP', runId: 1, channel: 'mcp', userId: ana.user.id },
        { action: 'answerStep', channel: 'api' },
        { action: 'update', status: 'completed', changes: [{ before: { visits: 0 }, after: { visits: 1 } }] },
      ],
    );
    expect(server.logs.filter(({ level }) => level >= 40)).toEqual([]);
  });
});
