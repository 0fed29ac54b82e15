import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const MCP = '/api/workflow-orchestrator/mcp-workflows';

onEachStore((start) => {
  test('fifty simultaneous triggers on one record make one run', async () => {
    const server = await start({ workflows: { ask: flow([ASK]), other: flow([ASK]) } });
    const people = await Promise.all([server.person(), server.person(), server.person()]);
    const id = await server.idOf('ask');
    const spellings = ['1', 1, '01'];

    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, index) =>
        people[index % 3].post(`${MCP}/${id}/start`, { recordId: spellings[index % 3] }),
      ),
    );

    expect(answers.map(({ status }) => status).sort()).toEqual([202, ...Array(49).fill(409)]);
    expect((await server.admin.get('/api/runs')).body.items).toHaveLength(1);
    const log = await server.activity('type=write&channel=mcp');
    expect(log.filter(({ label }) => label.startsWith('triggered'))).toHaveLength(1);
    expect(
      log.filter(({ label, status }) => label.startsWith('requested') && status === 'failed'),
    ).toHaveLength(49);
    expect((await server.run('other', '1')).runState).toBe('started');
  });

  test('an idempotency key returns the first run, also at the same moment and after its end', async () => {
    const verify = flow([{ ...VISIT, set: { ...VISIT.set, status: 'verified' } }], {
      segments: ['unverified'],
      inputs: { why: {} },
    });
    const server = await start({ workflows: { verify } });
    const path = `${MCP}/${await server.idOf('verify')}/start`;
    const request = { recordId: '1', idempotencyKey: 'k' };

    const twins = await Promise.all(Array.from({ length: 5 }, () => server.admin.post(path, request)));
    const { runId } = twins[0].body;
    await server.settled(runId);

    expect(twins.map(({ body }) => body.runId)).toEqual(Array(5).fill(runId));
    expect((await server.admin.post(path, { ...request, recordId: 1 })).body).toEqual({
      runId,
      runState: 'finished',
    });
    for (const change of [{ recordId: '2' }, { inputs: { why: 'x' } }]) {
      expect((await server.admin.post(path, { ...request, ...change })).body.errors).toMatchObject([
        { status: 409, code: 'idempotency_conflict' },
      ]);
    }
    expect(
      (await (await server.person()).post(path, { ...request, recordId: '2' })).body.runId,
    ).toBeGreaterThan(runId);
    expect(server.customer(1).visits).toBe(1);
  });

  test('a user has a limited number of active runs', async () => {
    const server = await start({
      workflows: { ask: flow([ASK]) },
      settings: { limits: { activeRunsPerUser: 2 } },
    });
    const path = `${MCP}/${await server.idOf('ask')}/start`;

    const answers = await Promise.all([1, 2, 3].map((recordId) => server.admin.post(path, { recordId })));
    expect(answers.map(({ status }) => status).sort()).toEqual([202, 202, 429]);

    await server.admin.post(`/api/runs/${answers.find(({ status }) => status === 202).body.runId}/abort`);
    expect(
      (await server.admin.post(path, { recordId: answers.findIndex(({ status }) => status === 429) + 1 }))
        .status,
    ).toBe(202);
  });

  test.for([{ activeRunsPerUser: 3 }, { triggersPerMinute: 3 }])(
    'triggers that arrive together in an open window keep to %o',
    async (limits) => {
      const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
      const server = await start({
        workflows: Object.fromEntries(names.map((name) => [name, flow([ASK])])),
        settings: { limits },
      });
      const [first, ...others] = await Promise.all(names.map((name) => server.idOf(name)));
      const trigger = (id) => server.admin.post(`${MCP}/${id}/start`, { recordId: 1 });
      await trigger(first);

      // On PostgreSQL they all take their snapshots while this transaction holds the window.
      let answers: ReturnType<typeof trigger>[] = [];
      await server.core.store.transaction(async (transaction) => {
        await transaction.all('update rate_windows set hits = hits');
        answers = others.map(trigger);
        if (transaction.dialect === 'postgres')
          await expect
            .poll(() => transaction.all('select 1 from pg_locks where not granted'), { timeout: 3000 })
            .toSatisfy((waiting) => waiting.length >= others.length);
      });

      const statuses = (await Promise.all(answers)).map(({ status }) => status);
      expect(statuses.sort()).toEqual([202, 202, 429, 429, 429, 429, 429]);
    },
  );
});

test('the record must exist, be readable and lie in a segment; missing and unreadable look alike', async () => {
  const server = await startServer({
    workflows: {
      ask: flow([ASK], { segments: ['unverified'] }),
      voucher: flow([ASK], { collection: 'vouchers' }),
    },
  });
  const french = await server.person({ role: 'local', tags: { country: 'FR' } });
  const start = async (recordId, who = french) =>
    who.post(`${MCP}/${await server.idOf('ask')}/start`, { recordId });

  const missing = await start('99');
  expect(missing.status).toBe(404);
  expect((await start('1')).body).toEqual(missing.body);
  expect((await start('not a number')).body).toEqual(missing.body);
  expect((await start('2', await server.person({ role: 'local' }))).body).toEqual(missing.body);
  expect((await start('3')).body.errors).toMatchObject([
    { status: 422, detail: expect.stringContaining('unverified') },
  ]);
  expect((await start('2')).status).toBe(202);

  expect((await french.get(MCP)).body.map(({ name }) => name)).toEqual(['ask']);
  expect((await server.run('voucher', '007')).selectedRecordId).toBe('007');
  expect((await server.run('voucher', 7)).selectedRecordId).toBe('7');
});

test("the entry of a refused trigger does not name another team's workflow", async () => {
  const server = await startServer({ workflows: { payroll: flow([ASK], { teams: ['finance'] }) } });
  const id = await server.idOf('payroll');

  expect((await (await server.person()).post(`${MCP}/${id}/start`, { recordId: 1 })).status).toBe(404);
  expect(await server.activity('type=write&channel=mcp')).toMatchObject([
    { label: `requested the workflow "${id}" via MCP`, collectionName: null },
  ]);
});

test('without the record check, a bad id fails at the first data step', async () => {
  const server = await startServer({
    workflows: { visit: flow([VISIT]) },
    settings: { checkRecordOnTrigger: false },
  });

  expect(lastEntry(await server.run('visit', '99')).context.error).toContain('no record "99"');
});

test('each trigger has its own switch, which only those who manage workflows may use', async () => {
  const server = await startServer({ workflows: { visit: flow([VISIT]) } });
  const id = await server.idOf('visit');
  const { webhookUrl } = (await server.admin.get(`/api/workflows/${id}`)).body;
  const doors = {
    manual: () => server.admin.post(`/api/workflows/${id}/runs`, { recordId: 1 }),
    webhook: () => server.admin.post(webhookUrl, { record_id: 2 }),
    mcp: () => server.admin.post(`${MCP}/${id}/start`, { recordId: 3 }),
  };

  for (const off of Object.keys(doors)) {
    await server.admin.patch(`/api/workflows/${id}/triggers`, { [off]: false });
    for (const [name, start] of Object.entries(doors)) {
      const { status, body } = await start();
      expect([name, status]).toEqual([name, name === off ? 404 : 202]);
      if (status === 202) expect((await server.settled(body.runId)).triggerType).toBe(name);
    }
    await server.admin.patch(`/api/workflows/${id}/triggers`, { [off]: true });
  }

  for (const [level, status] of Object.entries({
    user: 403,
    manager: 403,
    editor: 403,
    'process-owner': 200,
    developer: 200,
  })) {
    const who = await server.person({ level });
    expect((await who.patch(`/api/workflows/${id}/triggers`, { mcp: true })).status).toBe(status);
    expect('webhookUrl' in (await who.get(`/api/workflows/${id}`)).body).toBe(status === 200);
  }
});

test('an automated trigger needs an inbox and a runtime to go on, and nothing to go off', async () => {
  const server = await startServer({
    workflows: { ask: flow([ASK], { triggers: undefined }) },
    runtime: false,
  });
  const change = async (triggers) =>
    (await server.admin.patch(`/api/workflows/${await server.idOf('ask')}/triggers`, triggers)).body;

  expect((await change({ mcp: true })).errors[0].detail).toContain('fallback inbox');
  expect((await change({ fallbackInbox: 'nowhere' })).errors[0].detail).toContain('reviews');
  expect((await change({ webhook: true, fallbackInbox: 'reviews' })).errors[0].detail).toContain('runtime');

  await server.restart({ runtime: true });
  await change({ webhook: true, mcp: true, fallbackInbox: 'reviews' });
  expect((await change({ fallbackInbox: null })).triggers).toEqual({
    manual: true,
    webhook: true,
    mcp: true,
    fallbackInbox: null,
  });
  expect((await change({ mcp: false })).triggers).toMatchObject({ webhook: true, mcp: false });
  expect((await change({ mcp: true })).errors[0].status).toBe(422);
});

test('the mcp-workflows routes answer as the contract says', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK], { visible: false }) } });
  const { http } = await (await server.person()).assistant();
  const workflowId = await server.idOf('ask');
  const headers = { 'forest-rendering-id': 'operations', 'Forest-Application-Source': 'Webhook' };

  expect((await http.get(`${MCP}/${workflowId}`, headers)).body).toEqual({
    workflowId,
    name: 'ask',
    collectionName: 'customers',
    mcpEnabled: true,
  });
  expect((await http.get(`${MCP}/ask`)).status).toBe(400);
  expect((await http.get(`${MCP}/${crypto.randomUUID()}`)).status).toBe(404);
  expect((await http.get(MCP, { 'forest-rendering-id': 'finance' })).status).toBe(403);
  expect(await http.post(`${MCP}/${workflowId}/start`, { recordId: '1' }, headers)).toMatchObject({
    status: 202,
    body: { runId: 1, runState: 'pending' },
  });
  expect((await http.get(`${MCP}/runs/0`)).status).toBe(400);

  await server.admin.patch(`/api/workflows/${workflowId}/triggers`, { mcp: false });
  expect((await http.get(`${MCP}/runs/1`)).body).toMatchObject({ id: 1, triggerType: 'mcp' });
});

test('a trigger is refused, naming what is missing, when no runtime can run the workflow', async () => {
  const steps = [
    { id: 'a', type: 'trigger-action', action: 'refund' },
    { id: 'b', type: 'mcp-server', connector: 'billing', tool: 'charge' },
    { id: 'c', type: 'condition', ai: true, options: [{ answer: 'Yes' }, { answer: 'No' }] },
    { id: 'd', type: 'http', connector: 'crm', path: '/' },
    { id: 'e', type: 'email', to: 'ada@example.com', subject: 'Hello', text: 'Hello' },
  ];
  const server = await startServer({ workflows: { needy: flow(steps) } });

  expect(
    (await server.admin.post(`${MCP}/${await server.idOf('needy')}/start`, { recordId: 1 })).body.errors,
  ).toMatchObject([
    {
      status: 422,
      detail: expect.stringMatching(
        /action "refund".*connector "billing".*model.*HTTP connector "crm".*mail server/,
      ),
    },
  ]);
});
