import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { ALL_TRIGGERS, ASK, flow, VISIT } from '../support/shop.ts';
import { breakLog } from '../support/stores.ts';
import { throughEachDoor } from './doors.ts';

const FINAL = /Retrying will not help[^.]*\.$/;

throughEachDoor((connect) => {
  test('each refusal says what to do next, and gives nothing away', async () => {
    const server = await startServer({
      workflows: {
        ask: flow([ASK]),
        off: flow([ASK], { triggers: { ...ALL_TRIGGERS, mcp: false } }),
        foreign: flow([ASK], { teams: ['finance'] }),
        gone: flow([ASK], { collection: 'suppliers' }),
      },
    });
    const assistant = await connect(await server.person());
    const trigger = (workflowId, recordId = '1') =>
      assistant.refusal('triggerWorkflow', { workflowId, recordId });
    const ask = await server.idOf('ask');

    for (const [tool, input, reason] of [
      ['triggerWorkflow', { workflowId: 'ask', recordId: '1' }, /workflowId: must be a UUID/],
      ['triggerWorkflow', { workflowId: '', recordId: '1' }, /workflowId/],
      ['triggerWorkflow', { workflowId: ask, recordId: '' }, /recordId: must be a string of 1 to 255/],
      [
        'triggerWorkflow',
        { workflowId: ask, recordId: 'x'.repeat(256) },
        /recordId: must be a string of 1 to 255/,
      ],
      ['triggerWorkflow', { workflowId: ask }, /recordId/],
      ...['', '0', '-1', 'abc', '1.5', 1.5, '9'.repeat(30)].map((runId) => [
        'getWorkflowRun',
        { runId },
        /runId: must be a positive integer/,
      ]),
    ]) {
      const refusal = await assistant.refusal(tool, input);
      expect(refusal).toMatchObject({
        code: 'invalid_input',
        retryable: false,
        text: expect.stringMatching(reason),
      });
      expect(refusal.text).toMatch(FINAL);
    }
    expect(JSON.stringify(await server.activity())).not.toContain('requested');

    const unknown = await trigger(randomUUID());
    expect(unknown).toMatchObject({
      code: 'not_found',
      text: expect.stringMatching(/listWorkflows.*do not retry it/),
    });
    expect(await trigger(await server.idOf('off'))).toEqual(unknown);
    expect(await trigger(await server.idOf('foreign'))).toEqual(unknown);

    expect((await trigger(await server.idOf('gone'))).text).toMatch(
      /configuration needs fixing.*Retrying will not help/,
    );
    expect((await assistant.call('listWorkflows')).map(({ name }) => name)).toEqual(['ask']);
    expect(server.logs).toContainEqual(expect.objectContaining({ level: 40, collection: 'suppliers' }));
    expect((await server.admin.get('/api/runs')).body.items).toEqual([]);
    expect(JSON.stringify(await server.activity())).not.toContain('triggered');

    const { runId } = await assistant.call('triggerWorkflow', { workflowId: ask, recordId: '1' });
    expect(await trigger(ask)).toMatchObject({
      code: 'run_already_active',
      text: expect.stringContaining(`(run ${runId})`),
    });

    const manual = await server.run('ask', '2');
    expect((await trigger(ask, '2')).text).not.toContain(`run ${manual.id}`);

    const outsider = await (await server.person({ team: 'finance' })).assistant();
    const theirs = await outsider.call('triggerWorkflow', { workflowId: ask, recordId: '3' });
    const missing = await assistant.refusal('getWorkflowRun', { runId: '999' });
    expect(missing).toMatchObject({ code: 'not_found', text: expect.stringMatching(FINAL) });
    expect(await assistant.refusal('getWorkflowRun', { runId: manual.id })).toEqual(missing);
    expect(await assistant.refusal('getWorkflowRun', { runId: theirs.runId })).toEqual(missing);
  });

  test('a rate limit says when to try again', async () => {
    const server = await startServer({
      workflows: { ask: flow([ASK]) },
      settings: { limits: { triggersPerMinute: 1 } },
    });
    const assistant = await connect(await server.person());
    const workflowId = await server.idOf('ask');

    await assistant.call('triggerWorkflow', { workflowId, recordId: '1' });
    expect(await assistant.refusal('triggerWorkflow', { workflowId, recordId: '2' })).toMatchObject({
      code: 'rate_limited',
      retryable: true,
      text: expect.stringMatching(/Try again in \d+ seconds\.$/),
    });

    server.advanceClock(60_000);
    expect(await assistant.call('triggerWorkflow', { workflowId, recordId: '2' })).toMatchObject({
      runId: '2',
    });
  });

  test('a failing store is temporary, and a write may have happened', async () => {
    const server = await startServer({ workflows: { ask: flow([ASK, VISIT]) } });
    const assistant = await connect(await server.person());
    const workflowId = await server.idOf('ask');
    const { runId } = await assistant.call('triggerWorkflow', { workflowId, recordId: '1', waitSeconds: 20 });

    await breakLog(server, 'rejects');
    const onTrigger = await assistant.refusal('triggerWorkflow', { workflowId, recordId: '2' });
    const onWrite = await assistant.refusal('abortWorkflowRun', { runId });
    await server.inStore('alter table tokens rename to lost_tokens');
    const onRead = await assistant.refusal('getWorkflowRun', { runId });

    expect(onTrigger.text).toMatch(/may or may not have started.*listWorkflowRuns.*idempotencyKey/);
    expect(onWrite.text).toMatch(/may have happened.*before repeating/);
    expect(onRead.text).toMatch(/temporary/);
    for (const refusal of [onTrigger, onWrite, onRead]) {
      expect(refusal).toMatchObject({ code: 'unavailable', retryable: true });
      expect(refusal.text).not.toMatch(/db\.internal|5432|tokens|sqlite|Retrying will not help/i);
    }
    expect(JSON.stringify(server.logs)).toContain('db.internal');
  });
});
