import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { pino } from 'pino';
import { expect, inject, onTestFinished, test } from 'vitest';
import { verifyLog } from '../../src/audit/verify.ts';
import { serve } from '../../src/serve.ts';
import { httpClient } from '../support/clients.ts';

const HERE = import.meta.dirname;
/** Later releases wrote theirs for the sample project, and in-flight.test.ts opens those. */
const RELEASES = ['0.1.0'];

test.each(RELEASES)('the store of release %s opens whole, and its runs go on', async (release) => {
  const facts = JSON.parse(readFileSync(join(HERE, release, 'facts.json'), 'utf8'));
  const dir = mkdtempSync(join(inject('scratchFolder'), 'released-'));
  cpSync(join(HERE, 'project'), dir, { recursive: true });
  cpSync(join(HERE, release, 'shop.db'), join(dir, 'shop.db'));
  cpSync(join(HERE, release, 'store.db'), join(dir, '.countersign/store.db'));

  const open = (runtime) =>
    serve({
      dir,
      port: 0,
      host: '127.0.0.1',
      runtime,
      env: { COUNTERSIGN_SECRET: facts.secret },
      log: pino({ level: 'silent' }),
    });
  let server = await open(false);
  const shop = new Database(join(dir, 'shop.db'));
  onTestFinished(() => server.stop().then(() => shop.close()));
  const [admin, assistant] = [facts.admin, facts.assistant].map((token) =>
    httpClient(() => server.core.url(), token),
  );
  const settled = async (id) => (await admin.get(`/api/runs/${id}?waitSeconds=20`)).body;

  const { items } = (await admin.get('/api/runs?order=oldest')).body;
  expect(items.map(({ runState, summary }) => `${runState}, ${summary.status}`)).toEqual(facts.states);
  expect(new Set(items.map(({ runState }) => runState))).toEqual(
    new Set(['pending', 'loading', 'started', 'finished', 'aborted']),
  );
  expect((await admin.get('/api/workflows')).body.items.map(({ version }) => version)).toEqual(
    Array(8).fill(1),
  );
  expect((await admin.get('/api/runs/3/detail')).body.task.change.after).toEqual({
    note: 'Seen by Sample 3',
  });

  const onFirstRecord = (await admin.get('/api/activity?collectionName=customers&recordId=1')).body.items;
  expect(onFirstRecord.map(({ action }) => action)).toContain('update');

  await server.stop();
  server = await open(true);
  shop.exec("update customers set note = 'Mended' where id = 5");
  for (const id of [3, 4, 6, 7]) {
    await admin.post(`/api/runs/${id}/answer`, {
      stepIndex: (await settled(id)).summary.question.stepIndex,
      confirm: true,
    });
  }
  await admin.post('/api/runs/5/retry');
  await admin.post('/api/runs/8/mark-done');
  await admin.post(facts.webhookPath, { record_id: 11 });

  const ended = [];
  for (let id = 1; id <= 11; id++) ended.push((await settled(id)).summary.output);
  const visits = [1, 0, 1, 1, 1, 1, 2, 1, 1, 1, 1];
  expect(ended).toEqual(visits.map((count) => count || undefined));
  expect(shop.prepare('select visits from customers order by id').pluck().all()).toEqual(visits);

  const repeated = await assistant.post(
    `/api/workflow-orchestrator/mcp-workflows/${items[0].workflowId}/start`,
    { recordId: 1, idempotencyKey: '1' },
  );
  expect(repeated.body).toEqual({ runId: 1, runState: 'finished' });
  expect((await verifyLog(server.core)).problem).toBeUndefined();
});
