import { expect, test } from 'vitest';
import { throughBothClients } from '../support/both-clients.ts';
import { httpClient } from '../support/clients.ts';
import { addUserTo, spawnWithShortLease } from '../support/command.ts';
import { hasPostgres, queryPostgres } from '../support/postgres.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SQL, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const workflows = {
  visit: flow([VISIT, { id: 'end', type: 'end', output: '${{ record.name }}' }], {
    segments: ['unverified'],
  }),
  ask: flow([ASK]),
};

throughBothClients((connect) => {
  test('a batch starts a run for each record that can, and says why the others cannot', async () => {
    const server = await startServer({ workflows });
    const assistant = await connect(server, server.admin);
    const batch = { workflowId: await server.idOf('visit'), waitSeconds: 20 };

    expect(await assistant.call('triggerWorkflowBatch', { ...batch, recordIds: [2, '02', 3, 9] })).toEqual({
      runs: [{ recordId: '2', runId: '1', status: 'finished', output: 'Ben Sample' }],
      refused: [
        { recordId: '3', reason: expect.stringContaining('unverified') },
        { recordId: '9', reason: expect.stringContaining('no record') },
      ],
    });
    expect(
      (await assistant.call('triggerWorkflowBatch', { ...batch, segment: 'unverified' })).runs,
    ).toHaveLength(2);

    const filters = { field: 'risk', operator: 'GreaterThan', value: 85 };
    expect((await assistant.call('triggerWorkflowBatch', { ...batch, filters })).runs).toMatchObject([
      { recordId: '1' },
    ]);
    expect([1, 2, 3].map((id) => server.customer(id).visits)).toEqual([2, 2, 0]);
    expect(
      (await assistant.refusal('triggerWorkflowBatch', { ...batch, filters, recordIds: [1] })).text,
    ).toContain('exactly one');
  });
});

onEachStore((start) => {
  test('a batch that would pass a limit is refused whole', async () => {
    const limits = { triggersPerMinute: 4, activeRunsPerUser: 2 };
    const server = await start({ workflows, settings: { limits } });
    const assistant = await server.admin.assistant();
    const [ask, visit] = [await server.idOf('ask'), await server.idOf('visit')];
    const refusal = (workflowId, recordIds) =>
      assistant.refusal('triggerWorkflowBatch', { workflowId, recordIds });

    expect(await refusal(ask, [1, 2, 3])).toMatchObject({
      code: 'rate_limited',
      text: expect.stringContaining('at most 2 recordIds'),
    });
    await assistant.call('triggerWorkflow', { workflowId: ask, recordId: 3 });
    expect((await refusal(ask, [1, 2])).text).toContain('2 more would pass');
    await assistant.call('abortWorkflowRun', { runId: 1 });
    expect((await refusal(visit, [1, 2])).text).toContain('Too many');
    expect(await server.inStore('select id from runs')).toHaveLength(1);
  });

  test('a key gives the first answer, to simultaneous calls too, and refuses another request', async () => {
    const server = await start({ workflows });
    const assistant = await server.admin.assistant();
    await server.run('ask', 2);
    const batch = {
      workflowId: await server.idOf('ask'),
      recordIds: [1, 2, 3],
      idempotencyKey: 'k',
      waitSeconds: 20,
    };
    const [first, second] = await Promise.all(
      [1, 2].map(() => assistant.call('triggerWorkflowBatch', batch)),
    );

    expect(first).toMatchObject({
      runs: [{ status: 'waiting' }, { status: 'waiting' }],
      refused: [{ recordId: '2' }],
    });
    expect(second).toEqual(first);
    await server.admin.post('/api/runs/1/abort', {});
    expect(await assistant.call('triggerWorkflowBatch', batch)).toEqual(first);
    expect((await assistant.refusal('triggerWorkflowBatch', { ...batch, recordIds: [1] })).code).toBe(
      'idempotency_conflict',
    );
    expect(await server.inStore('select id from runs')).toHaveLength(3);
  });
});

test.skipIf(!hasPostgres)(
  'a batch of 500 that is killed as it is stored, and again as it runs, starts each run once',
  async () => {
    const id = '00000000-0000-4000-8000-000000000001';
    const store = await createPostgresStore();
    const { dir, shop } = createProject({
      settings: { store },
      workflows: { visit: { id, ...workflows.visit } },
      sql: `${SHOP_SQL}; with recursive n(i) as (select 4 union all select i + 1 from n where i < 501)
        insert into customers (id, name, status) select i, 'Sample', 'pending' from n`,
    });
    const token = await (await addUserTo(dir, 'admin@example.com'))('assistant');
    const count = async (from) => (await queryPostgres(store, `select count(*)::int from ${from}`))[0].count;
    const visits = () =>
      shop.prepare('select visits, count(*) as customers from customers where id <> 3 group by 1').all();
    let server = await spawnWithShortLease(dir);
    const send = (waitSeconds = 0) =>
      httpClient(() => server.url, token).post(`/api/workflow-orchestrator/mcp-workflows/${id}/batch`, {
        segment: 'unverified',
        idempotencyKey: 'k',
        waitSeconds,
      });
    async function killWhen(hasCome) {
      await expect.poll(hasCome, { interval: 5, timeout: 30_000 }).toBe(true);
      await server.kill('SIGKILL');
      server = await spawnWithShortLease(dir);
    }

    const lost = send().catch(() => 'lost');
    // A sequence shows the inserts of a transaction that is still open.
    await killWhen(
      async () => (await count("pg_sequences where sequencename = 'runs_id_seq' and last_value > 10")) > 0,
    );
    expect([await lost, await count('countersign.runs')]).toEqual(['lost', 0]);

    void send().catch(() => 'lost');
    await killWhen(() => visits().length > 1);

    const stored = await queryPostgres(store, 'select id::text from countersign.runs order by runs.id');
    expect((await send(55)).body.runs.map(({ runId }) => runId)).toEqual(stored.map(({ id }) => id));
    await expect.poll(visits, { timeout: 60_000 }).toEqual([{ visits: 1, customers: 500 }]);
    expect(await count('countersign.runs')).toBe(500);
  },
  180_000,
);
