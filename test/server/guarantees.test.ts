import { expect, test } from 'vitest';
import { revokeToken, setUserDisabled } from '../../src/access/accounts.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { breakLog, onEachStore } from '../support/stores.ts';

const MCP = '/api/workflow-orchestrator/mcp-workflows';
const CONFIRM = { ...VISIT, mode: 'confirm' };

onEachStore((start) => {
  test.each(['rejects', 'drops'])(
    'while the log %s entries nothing changes, and reads still answer',
    async (how) => {
      const server = await start({ workflows: { ask: flow([ASK]), visit: flow([VISIT]) }, runtime: false });
      const assistant = await server.admin.assistant();
      const workflowId = await server.idOf('visit');
      const { runId } = await assistant.call('triggerWorkflow', { workflowId, recordId: 1 });

      const mend = await breakLog(server, how);
      await server.restart({ runtime: true });

      expect(lastEntry(await server.settled(runId)).context.error).toContain('activity log');
      await assistant.refusal('triggerWorkflow', { workflowId, recordId: 2 });
      expect((await server.admin.post(`/api/workflows/${workflowId}/runs`, { recordId: 2 })).status).toBe(
        503,
      );
      expect((await server.admin.post(`/api/runs/${runId}/retry`)).status).toBe(503);
      expect((await server.admin.patch(`/api/workflows/${workflowId}/triggers`, { mcp: false })).status).toBe(
        503,
      );
      expect(await assistant.call('listWorkflows')).toHaveLength(2);
      expect((await assistant.call('listWorkflowRuns')).runs).toHaveLength(1);
      expect(server.logs).toContainEqual(
        expect.objectContaining({ level: 40, msg: expect.stringContaining('went ahead') }),
      );
      expect(server.customer(1).visits).toBe(0);

      await mend();
      await server.admin.post(`/api/runs/${runId}/retry`);
      expect((await server.settled(runId)).runState).toBe('finished');
      expect(server.customer(1).visits).toBe(1);
    },
  );

  test('of two answers at the same moment, one has its effect and one is a conflict', async () => {
    const server = await start({ workflows: { visit: flow([CONFIRM]) } });
    const run = await server.run('visit', 1);
    const other = await server.person();

    const [approval, decline] = await Promise.all([
      server.admin.post(`/api/runs/${run.id}/answer`, { stepIndex: 0, confirm: true }),
      other.post(`/api/runs/${run.id}/answer`, { stepIndex: 0, confirm: false }),
    ]);

    expect([approval.status, decline.status].sort()).toEqual([200, 409]);
    expect((await server.settled(run.id)).runState).toBe(approval.status === 200 ? 'finished' : 'aborted');
    expect(server.customer(1).visits).toBe(approval.status === 200 ? 1 : 0);
  });
});

const LOSSES = {
  'a narrower role': (server, { user }) =>
    server.inStore("update users set role = 'reader' where id = ?", user.id),
  'a record that left their scope': (server) => server.shop.exec("update customers set country = 'ES'"),
  'being disabled': (server, { user }) => setUserDisabled(server.core, COMMAND_LINE, user, true),
  'a revoked token': (server, { tokenId }) => revokeToken(server.core, COMMAND_LINE, tokenId),
};

test.each(Object.keys(LOSSES))(
  'after %s mid-run, an approved step fails and writes nothing',
  async (loss) => {
    const server = await startServer({ workflows: { visit: flow([CONFIRM]) } });
    const starter = await server.person({ role: 'local', tags: { country: 'PT' } });
    const run = await server.run('visit', 1, { by: starter });

    await LOSSES[loss](server, starter);

    expect((await server.answer(run, { confirm: true })).summary.status).toBe('failed');
    expect(server.customer(1).visits).toBe(0);
  },
);

test('a token that is revoked during a waiting call gets no answer', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK]) }, runtime: false });
  const ana = await server.person();
  await ana.post(`${MCP}/${await server.idOf('ask')}/start`, { recordId: 1 });
  const { listen } = server.core.signals;
  server.core.signals.listen = function (...parameters) {
    revokeToken(server.core, COMMAND_LINE, ana.tokenId).then(() => server.admin.post('/api/runs/1/abort'));

    return listen.apply(this, parameters);
  };

  expect((await ana.get(`${MCP}/runs/1?waitSeconds=20`)).status).toBe(401);
});

test("an assistant's token answers a person's step through no route", async () => {
  const server = await startServer({ workflows: { visit: flow([CONFIRM]) } });
  const { http } = await server.admin.assistant();
  await http.post(`${MCP}/${await server.idOf('visit')}/start`, { recordId: 1, waitSeconds: 20 });
  const reply = { stepIndex: 0, confirm: true };

  for (const path of ['answer', 'retry', 'revise', 'mark-done', 'assign'].map(
    (verb) => `/api/runs/1/${verb}`,
  )) {
    expect((await http.post(path, reply, { 'Forest-Application-Source': 'Web' })).status).toBe(403);
  }
  expect((await http.post(`${MCP}/runs/1/input`, reply)).status).toBe(403);
  expect((await server.admin.post(`${MCP}/runs/1/input`, reply)).status).toBe(403);
  expect((await server.settled(1)).summary.status).toBe('waiting');
  expect(server.customer(1).visits).toBe(0);
});

test('what was approved is what is written: a changed record is asked about again', async () => {
  const server = await startServer({
    workflows: { copy: flow([{ ...CONFIRM, set: { visits: '${{ record.risk }}' } }]) },
  });
  const run = await server.run('copy', 1);
  const shown = async () => (await server.admin.get(`/api/runs/${run.id}/detail`)).body.task;
  const answer = (reply) => server.admin.post(`/api/runs/${run.id}/answer`, reply);

  expect((await shown()).change).toMatchObject({ before: { visits: 0 }, after: { visits: 90 } });
  expect((await answer({ stepIndex: 0 })).status).toBe(400);
  expect((await answer({ stepIndex: 0, confirm: true, values: { visits: 1 } })).status).toBe(400);
  expect((await answer({ stepIndex: 0, confirm: true, values: { name: 'x' } })).status).toBe(400);

  server.shop.exec('update customers set risk = 5');
  const again = await server.answer(run, { confirm: true });

  expect(server.customer(1).visits).toBe(0);
  expect(lastEntry(again)).toMatchObject({
    stepIndex: 1,
    context: { awaitingInputReason: 'values-changed' },
  });
  expect((await shown()).change.after).toEqual({ visits: 5 });
  expect((await answer({ stepIndex: 0, confirm: true })).status).toBe(409);

  await server.answer(again, { confirm: true });
  expect(server.customer(1).visits).toBe(5);
});

test('automatic updates of one record by several workflows lose nothing', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const server = await startServer({
    workflows: Object.fromEntries(names.map((name) => [name, flow([VISIT, { ...VISIT, id: 'again' }])])),
  });

  await Promise.all(names.map((name) => server.run(name, 1)));

  expect(server.customer(1).visits).toBe(10);
});

test('a run is answered by its inbox, and shows records only to those who may read them', async () => {
  const steps = [
    { id: 'order', type: 'load-related-record', relation: 'orders' },
    { ...ASK, prompt: 'Total ${{ steps.order.total }}' },
  ];
  const server = await startServer({
    workflows: { ask: flow(steps, { triggers: { mcp: true, fallbackInbox: 'payments' } }) },
  });
  const starter = await server.person();
  await starter.post(`${MCP}/${await server.idOf('ask')}/start`, { recordId: 2, waitSeconds: 20 });
  const french = await server.person({ role: 'local', tags: { country: 'FR' } });
  const portuguese = await server.person({ role: 'local', tags: { country: 'PT' }, team: 'finance' });
  const answerAs = async (who) => (await who.post('/api/runs/1/answer', { stepIndex: 1 })).status;

  expect((await starter.get(`${MCP}/runs/1`)).body.summary.question.prompt).toBe('Total 7.25');
  for (const path of [`${MCP}/runs/1`, '/api/runs/1/detail', '/api/runs']) {
    const { status, text } = await french.get(path);
    expect([status, text.includes('7.25')]).toEqual([200, false]);
  }
  expect((await portuguese.get('/api/inboxes/payments/runs')).body.items).toEqual([]);
  expect((await starter.get('/api/inboxes/payments/runs')).status).toBe(403);

  expect(await answerAs(starter)).toBe(403);
  expect(await answerAs(portuguese)).toBe(404);
  expect(await answerAs(await server.person({ team: 'finance' }))).toBe(200);
});
