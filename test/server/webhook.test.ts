import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';

async function startWebhook(workflow = flow([ASK], { teams: ['operations'] }), settings = {}) {
  const server = await startServer({ workflows: { hook: workflow }, settings });
  const id = await server.idOf('hook');
  const owner = await server.person();
  const { webhookUrl: url } = (await server.admin.get(`/api/workflows/${id}`)).body;

  return { server, id, url, owner, sender: await owner.withToken('webhook') };
}

test('a webhook answers with each documented status', async () => {
  const { server, id, url, owner, sender } = await startWebhook();
  const body = { record_id: '1', unrelated: true };
  const refusal = ({ status, body }) => [status, Object.keys(body).sort().join()];
  const altered = url.slice(0, -1) + (url.endsWith('A') ? 'B' : 'A');

  expect(refusal(await sender.post(url, {}))).toEqual([400, 'code,error']);
  expect(refusal(await sender.post(url, '{broken'))).toEqual([400, 'code,error']);
  expect(refusal(await sender.post(altered, body))).toEqual([400, 'code,error']);
  expect(refusal(await server.anonymous.post(url, body))).toEqual([401, 'code,error']);
  expect(refusal(await (await owner.withToken('assistant')).post(url, body))).toEqual([401, 'code,error']);
  expect(refusal(await (await server.person({ team: 'finance' })).post(url, body))).toEqual([
    403,
    'code,error',
  ]);

  expect(await sender.post(url, body, { 'Idempotency-Key': 'a' })).toMatchObject({
    status: 202,
    body: { runId: 1 },
  });
  expect((await sender.post(url, body, { 'Idempotency-Key': 'a' })).body).toEqual({ runId: 1 });
  expect(refusal(await sender.post(url, body))).toEqual([409, 'code,error']);

  expect(await server.settled(1)).toMatchObject({ userId: owner.user.id, triggerType: 'webhook' });
  expect((await owner.get('/api/inboxes/reviews/runs')).body.items).toHaveLength(1);
  expect(await server.activity('runId=1&type=write')).toMatchObject([
    { label: 'triggered the workflow "hook" via webhook', channel: 'webhook' },
  ]);

  const { webhookUrl: fresh } = (await server.admin.post(`/api/workflows/${id}/webhook-url`)).body;
  expect((await sender.post(url, { record_id: 2 })).status).toBe(400);

  server.writeWorkflow('hook', flow([{ ...ASK, title: 'Changed' }]));
  await server.restart();
  expect((await sender.post(fresh, { record_id: 2 })).status).toBe(202);

  await server.admin.patch(`/api/workflows/${id}/triggers`, { webhook: false });
  expect(refusal(await sender.post(fresh, { record_id: 3 }))).toEqual([404, 'code,error']);
});

test('the rate is counted per webhook, whoever calls it', async () => {
  const { server, url, sender } = await startWebhook(undefined, { limits: { webhookPerMinute: 2 } });

  expect((await sender.post(url, { record_id: 1 })).status).toBe(202);
  expect((await server.admin.post(url, { record_id: 1 })).status).toBe(409);

  const limited = await sender.post(url, { record_id: 2 });
  expect(limited.status).toBe(429);
  expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await server.run('hook', 2)).runState).toBe('started');
});

test("JSON with curl's default content type starts a run, and a form names the fix", async () => {
  const { url, sender } = await startWebhook();
  const asForm = { 'content-type': 'application/x-www-form-urlencoded' };

  expect((await sender.post(url, '{"record_id": "1"}', asForm)).status).toBe(202);
  expect((await sender.post(url, '\uFEFF{"record_id": "3"}\r\n')).status).toBe(202);
  expect(await sender.post(url, 'record_id=2', asForm)).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('JSON') },
  });
});

test('a number past 2^53 is never rounded to its neighbour', async () => {
  const { server, url, sender } = await startWebhook(flow([ASK], { collection: 'ledgers' }));

  expect(await sender.post(url, '{"record_id": 9007199254740993}')).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('string') },
  });
  await sender.post(url, { record_id: '9007199254740993' });
  expect((await server.settled(1)).selectedRecordId).toBe('9007199254740993');
});
