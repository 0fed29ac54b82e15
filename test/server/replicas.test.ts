import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { authenticate } from '../../src/access/tokens.ts';
import { sealNewEntries } from '../../src/audit/seal.ts';
import { verifyLog } from '../../src/audit/verify.ts';
import { getRun } from '../../src/operations/declared/runs.ts';
import { callAs } from '../../src/operations/dispatch.ts';
import { serve } from '../../src/serve.ts';
import { httpClient } from '../support/clients.ts';
import { hasPostgres, queryPostgres } from '../support/postgres.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const PATIENT = { timeout: 15_000 };

async function replicaOf({ dir }, runtime = false) {
  const replica = await serve({
    dir,
    port: 0,
    host: '127.0.0.1',
    runtime,
    env: {},
    log: pino({ level: 'silent' }),
  });
  onTestFinished(replica.stop);

  return replica;
}

describe.skipIf(!hasPostgres)('replicas on one PostgreSQL store', () => {
  test('started together on an empty database, they migrate and publish once', async () => {
    const store = await createPostgresStore();
    const project = createProject({ workflows: { ask: flow([ASK]) }, settings: { store } });

    await Promise.all([1, 2, 3].map(() => replicaOf(project, true)));

    expect(await queryPostgres(store, 'select version from countersign.workflow_versions')).toEqual([
      { version: 1 },
    ]);
    expect(await queryPostgres(store, "select from pg_tables where schemaname = 'public'")).toEqual([]);
  });

  test('the store keeps to its schema when its URL has options of its own', async () => {
    const store = await createPostgresStore();
    const settings = { store: `${store}?options=${encodeURIComponent('-c work_mem=8MB')}` };

    const { core } = await replicaOf(createProject({ settings }));

    expect(await core.store.all('show work_mem')).toEqual([{ workMem: '8MB' }]);
    expect(await queryPostgres(store, "select from pg_tables where schemaname = 'public'")).toEqual([]);
  });

  test('they share one rate limit and one seal', async () => {
    const settings = { store: await createPostgresStore(), limits: { triggersPerMinute: 2 } };
    const server = await startServer({ workflows: { visit: flow([VISIT]) }, settings });
    const replica = await replicaOf(server);
    const other = httpClient(() => replica.core.url(), server.admin.token);
    const path = `/api/workflows/${await server.idOf('visit')}/runs`;

    const statuses = [];
    for (const [recordId, client] of [server.admin, other, server.admin].entries())
      statuses.push((await client.post(path, { recordId: recordId + 1 })).status);
    await Promise.all([server.settled(1), server.settled(2)]);
    await Promise.all([sealNewEntries(server.core), sealNewEntries(replica.core)]);

    expect(statuses).toEqual([202, 202, 429]);
    expect(await verifyLog(replica.core)).toEqual(expect.objectContaining({ unsealedEntries: 0 }));
    expect((await verifyLog(replica.core)).problem).toBeUndefined();
  });

  test('the runtime goes on taking runs after it could not mark a job complete', async () => {
    const store = await createPostgresStore();
    const server = await startServer({ workflows: { visit: flow([VISIT]) }, settings: { store } });
    // A server with a runtime of its own would need no job.
    const replica = await replicaOf(server);
    const path = `/api/workflows/${await server.idOf('visit')}/runs`;
    const start = (recordId) =>
      httpClient(() => replica.core.url(), server.admin.token).post(path, { recordId });
    await queryPostgres(
      store,
      `create function refuse() returns trigger language plpgsql as $$ begin raise 'refused'; end $$;
       create trigger refuse before delete on countersign_jobs._private_jobs for each row execute function refuse()`,
    );

    await start(1);
    await expect.poll(() => JSON.stringify(server.logs), PATIENT).toContain('Failed to complete');
    await queryPostgres(store, 'drop function refuse cascade');

    expect((await server.settled((await start(2)).body.runId)).runState).toBe('finished');
  });

  test('a waiting call is woken by another replica, also when its connection was lost meanwhile', async () => {
    const store = await createPostgresStore();
    const server = await startServer({
      workflows: { ask: flow([ASK]) },
      settings: { store },
      runtime: false,
    });
    const replica = await replicaOf(server);
    const other = httpClient(() => replica.core.url(), server.admin.token);
    const listen = vi.spyOn(replica.core.signals, 'listen');
    const cutListeners = `select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and (query like 'listen countersign%' or query like 'select pg_notify%')`;

    for (const [index, cut] of [false, true].entries()) {
      const { runId } = (
        await server.admin.post(`/api/workflows/${await server.idOf('ask')}/runs`, { recordId: 1 })
      ).body;
      const waiting = other.get(`/api/runs/${runId}?waitSeconds=55`);
      await expect.poll(() => listen.mock.calls, PATIENT).toHaveLength(index + 1);

      if (cut) expect((await queryPostgres(store, cutListeners)).length).toBeGreaterThan(0);
      await server.admin.post(`/api/runs/${runId}/abort`);

      expect((await waiting).body.runState).toBe('aborted');
    }
  });
});

test('a thousand waiting calls read the store only when their own run changes', async () => {
  const server = await startServer({ workflows: { ask: flow([ASK]) }, runtime: false });
  const { core } = server;
  for (const recordId of [1, 2])
    await server.admin.post(`/api/workflows/${await server.idOf('ask')}/runs`, { recordId });
  const call = callAs(core, await authenticate(core.store, server.admin.token, core.now()));
  const queries = vi.spyOn(core.store, 'all');
  const count = (pattern, id?) =>
    queries.mock.calls.filter(([text, first]) => pattern.test(text) && (!id || first === id)).length;
  const readsOf = (id) => count(/from runs where id = \?/, id);

  const waiting = [1, 2].map((id) =>
    Promise.all(Array.from({ length: 500 }, () => call(getRun, { id, waitSeconds: 55 }))),
  );
  await expect.poll(() => readsOf(1) + readsOf(2), PATIENT).toBe(2000);
  const choresSoFar = count(/due_at <=/);
  await expect.poll(() => count(/due_at <=/), PATIENT).toBeGreaterThan(choresSoFar + 1);
  expect(readsOf(1) + readsOf(2)).toBe(2000);

  await server.admin.post('/api/runs/1/abort');
  expect(new Set((await waiting[0]).map(({ runState }) => runState))).toEqual(new Set(['aborted']));
  expect(readsOf(2)).toBe(1000);

  await server.admin.post('/api/runs/2/abort');
  await waiting[1];
});

test('metrics count runs, steps and calls, for a person only', async () => {
  const server = await startServer({ workflows: { ask: flow([VISIT, ASK]) } });
  await server.run('ask', 1);
  const { text } = await server.admin.get('/metrics');

  for (const line of [
    'countersign_runs_started_total{trigger="manual"} 1',
    'countersign_active_runs{status="waiting"} 1',
    'countersign_step_seconds_count{kind="update-data"} 1',
    'countersign_operation_seconds_count{operation="startRun"} 1',
    'countersign_queue_age_seconds 0',
    'countersign_audit_failures_total 0',
  ]) {
    expect(text).toContain(line);
  }
  expect((await server.anonymous.get('/metrics')).status).toBe(401);
});
