import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { pino } from 'pino';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { serve } from '../../src/serve.ts';
import { oauthClient } from '../oauth/flow.ts';
import { httpClient } from '../support/clients.ts';
import { countersign } from '../support/command.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';

const HERE = import.meta.dirname;
/** Later releases wrote theirs for the sample project, and in-flight.test.ts opens those. */
const RELEASES = ['0.1.0-postgres'];
const MINUTE_MS = 60_000;
const PATIENTLY = { timeout: 30_000, interval: 100 };

/** A server on a copy of the store, with a clock that reads a minute after the store was written. */
async function open(release: string, { runtime = true } = {}) {
  const read = (file: string) => readFileSync(join(HERE, release, file), 'utf8');
  const facts = JSON.parse(read('facts.json'));
  const dir = mkdtempSync(join(inject('scratchFolder'), 'released-'));
  const env = { COUNTERSIGN_SECRET: facts.secret, STORE_URL: await createPostgresDatabase() };
  cpSync(join(HERE, release, 'project'), dir, { recursive: true });
  cpSync(join(HERE, release, 'shop.db'), join(dir, 'shop.db'));
  await queryPostgres(env.STORE_URL, read('store.sql'));

  const clock = { offsetMs: facts.writtenAt + MINUTE_MS - Date.now() };
  const now = () => Date.now() + clock.offsetMs;
  const log = pino({ level: 'silent' });
  const server = await serve({ dir, port: 0, host: '127.0.0.1', runtime, env, log, now });
  const shop = new Database(join(dir, 'shop.db'));
  onTestFinished(() => server.stop().then(() => shop.close()));

  const url = `http://localhost:${server.port}`;
  const as = (token?: string) => httpClient(() => url, token);
  const admin = as(facts.admin);

  return {
    facts,
    url,
    shop,
    clock,
    as,
    admin,
    get: async (path: string) => (await admin.get(path)).body,
    customer: (id: number) => shop.prepare('select note, visits from customers where id = ?').get(id),
    verify: () => countersign(['audit', 'verify', '--checkpoint', facts.checkpoint, '--dir', dir], { env }),
  };
}

describe.skipIf(!hasPostgres).each(RELEASES)('the store %s', (release) => {
  test('shows every run as it was left', async () => {
    const { facts, get } = await open(release, { runtime: false });
    const { items } = await get('/api/runs?order=oldest');
    const waitingIn = async (inbox: string) =>
      (await get(`/api/inboxes/${inbox}/runs?order=oldest`)).items.map(({ id }) => id);

    expect(items.map(({ runState, summary }) => `${runState}, ${summary.status}`)).toEqual(facts.states);
    expect(await waitingIn('reviews')).toEqual([3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14]);
    expect(await waitingIn('managers')).toEqual([9]);
    expect(await get('/api/runs/3/detail')).toMatchObject({
      assignee: { id: 1 },
      task: { kind: 'confirm', change: { after: { note: 'Seen by Sample 3' } } },
    });
    expect((await get('/api/runs/8')).workflowHistory[0].context.overdue).toBe(true);
    expect((await get('/api/runs/10/detail')).dueAt).toEqual(expect.any(String));
    expect((await get('/api/runs/12/detail')).steps[0]).toMatchObject({
      answeredBy: { id: 1 },
      result: { reason: 'Typed' },
    });
    expect((await get('/api/runs/13/detail')).task.kind).toBe('approval');
    expect((await get('/api/runs/14/detail')).isOutcomeUnknown).toBe(true);
  });

  test('continues every run, writes nothing twice, and keeps its seal', async () => {
    const { facts, shop, clock, as, admin, get, customer, verify } = await open(release);
    const settled = (id: number) => get(`/api/runs/${id}?waitSeconds=20`);
    const answer = async (id: number, reply: object) => {
      const { stepIndex } = (await settled(id)).summary.question;
      expect((await admin.post(`/api/runs/${id}/answer`, { stepIndex, ...reply })).status).toBe(200);
    };

    shop.exec("update customers set note = 'Mended' where id = 5");
    for (const id of [3, 4, 6, 7, 8, 9, 12, 13]) await answer(id, { confirm: true });
    await answer(11, { answer: 'Go' });
    await admin.post('/api/runs/5/retry');
    await admin.post('/api/runs/14/mark-done');
    const { runId } = (await as(facts.webhook).post(facts.webhookPath, { record_id: 19 })).body;

    const visits = [1, 0, 1, 1, 1, 1, 2, 1, 1, 0, 1, 1, 2, 1, 1, 1, 1, 1, 1];
    const outputs = () =>
      Promise.all(
        visits.map(
          async (_, index) => (await get(`/api/runs/${index < 18 ? index + 1 : runId}`)).summary.output,
        ),
      );
    await expect.poll(outputs, PATIENTLY).toEqual(visits.map((count) => count || undefined));

    clock.offsetMs += 24 * 60 * MINUTE_MS;
    await expect.poll(async () => (await outputs())[9], PATIENTLY).toBe(1);
    expect(shop.prepare('select visits from customers where id <= 19 order by id').pluck().all()).toEqual(
      visits.with(9, 1),
    );
    expect([12, 13].map((id) => customer(id).note)).toEqual(['Typed', 'Approved']);

    const { workflowId } = await get('/api/runs/1');
    const repeated = await as(facts.assistant).post(
      `/api/workflow-orchestrator/mcp-workflows/${workflowId}/start`,
      { recordId: 1, idempotencyKey: '1' },
    );
    expect(repeated.body).toEqual({ runId: 1, runState: 'finished' });
    expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining('is intact') });
  });

  test('keeps its approval requests, and the pending one can be approved', async () => {
    const { admin, get, customer } = await open(release);
    const decide = (id: number) => admin.post(`/api/approvals/${id}/decision`, { decision: 'approve' });

    expect((await get('/api/approvals')).items).toMatchObject([
      { id: 3, status: 'pending', values: { note: 'Requested' }, reasoning: 'A sample reason' },
      { id: 2, status: 'rejected', decidedBy: { id: 1 }, comment: 'Seen' },
      { id: 1, status: 'completed', requestedBy: { id: 2 }, message: 'Visited' },
    ]);
    expect([(await decide(1)).status, (await decide(2)).status]).toEqual([409, 409]);
    expect((await decide(3)).body).toMatchObject({ status: 'completed', recordIds: ['23'] });
    expect([21, 22, 23].map((id) => customer(id).visits)).toEqual([1, 0, 1]);
  });

  test('keeps its drafts, which can be published and run', async () => {
    const { admin, get, customer } = await open(release);
    const { items } = await get('/api/editor/workflows');
    const [edited, unpublished] = ['edited', 'unpublished'].map((name) =>
      items.find((each) => each.name === name),
    );
    const noteAfterRun = async ({ id }) => {
      const { runId } = (await admin.post(`/api/workflows/${id}/runs`, { recordId: 24 })).body;
      await get(`/api/runs/${runId}?waitSeconds=20`);

      return customer(24).note;
    };
    const publish = async ({ id, revision }) =>
      (await admin.post(`/api/editor/workflows/${id}/publish`, { revision })).body.version;

    expect(edited).toMatchObject({ version: 1, hasUnpublishedChanges: true, isAutomated: false });
    expect(await noteAfterRun(edited)).toBe('Published');
    expect([await publish(edited), await noteAfterRun(edited)]).toEqual([2, 'Drafted']);
    expect([await publish(unpublished), await noteAfterRun(unpublished)]).toEqual([1, 'Never published']);
  });

  test('keeps its session, its revocation and its OAuth grant', async () => {
    const { facts, url, as } = await open(release, { runtime: false });
    const client = Object.assign(oauthClient(url), { id: facts.oauth.client_id });

    expect((await as().get('/api/me', { cookie: `countersign_session=${facts.session}` })).body.id).toBe(1);
    expect((await as(facts.revoked).get('/api/me')).status).toBe(401);
    expect(await client.statusWith(facts.oauth)).toBe(200);
    expect(await client.statusWith((await client.refresh(facts.oauth)).body)).toBe(200);
  });
});
