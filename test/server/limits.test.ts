import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

const workflows = { visit: flow([VISIT], { inputs: { why: {} } }) };
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

test('oversized and deeply nested bodies are refused at the stated limits, on every door', async () => {
  const server = await startServer({ workflows });
  const assistant = await server.admin.assistant();
  const workflowId = await server.idOf('visit');
  const path = `/api/workflows/${workflowId}/runs`;
  const { webhookUrl } = (await server.admin.get(`/api/workflows/${workflowId}`)).body;

  for (const door of [path, webhookUrl, '/mcp']) {
    expect((await server.admin.post(door, { recordId: 'x'.repeat(1_100_000) })).status).toBe(413);
  }

  const deep = await server.admin.post(path, `{"recordId": 1, "inputs": {"why": ${nested(200_000)}}}`);
  expect(deep.body.errors).toMatchObject([{ status: 400, detail: expect.stringContaining('32 levels') }]);
  expect(
    (
      await assistant.refusal('triggerWorkflow', {
        workflowId,
        recordId: 1,
        inputs: `{"why": ${nested(200_000)}}`,
      })
    ).text,
  ).toContain('32 levels');

  let filters: object = { field: 'id', operator: 'Equal', value: 1 };
  for (let level = 0; level < 4; level++) filters = { aggregator: 'And', conditions: [filters] };
  expect((await assistant.refusal('list', { collectionName: 'customers', filters })).code).toBe(
    'invalid_input',
  );

  for (const body of ['[]', '"text"', '{"__proto__": {"level": "admin"}}', '{"recordId": "1\\u0000"}']) {
    expect([body, (await server.admin.post(path, body)).status]).toEqual([body, 400]);
  }
  expect((await server.admin.get('/api/runs?limit=201')).status).toBe(400);
  expect((await server.admin.get('/api/runs')).body.items).toEqual([]);
});

test("an address that cannot be decoded is refused in its door's own shape", async () => {
  const { admin } = await startServer();

  expect((await admin.get('/api/runs/%zz')).body.errors).toMatchObject([
    { status: 400, code: 'invalid_input' },
  ]);
  for (const signedId of ['%zz', 'x'.repeat(3000)]) {
    expect(await admin.post(`/api/webhooks/workflow/${signedId}`, { record_id: 1 })).toMatchObject({
      status: 400,
      body: { code: 'invalid_input', error: expect.any(String) },
    });
  }
});

test('a full disk refuses changes with one clear message, and loses nothing', async () => {
  const server = await startServer({ workflows });
  const first = await server.run('visit', 1);
  const path = `/api/workflows/${await server.idOf('visit')}/runs`;

  // SQLite reports its page limit exactly as it reports a full disk.
  await server.inStore('pragma max_page_count = 1');
  const refused = await server.admin.post(path, { recordId: 2, inputs: { why: 'x'.repeat(100_000) } });

  expect(refused.body.errors).toMatchObject([{ status: 503, retryable: true }]);
  expect(JSON.stringify(server.logs)).toContain('disk is full');
  expect(await server.settled(first.id)).toEqual(first);

  await server.inStore('pragma max_page_count = 1000000');
  expect((await server.run('visit', 2)).runState).toBe('finished');
  expect([server.customer(1).visits, server.customer(2).visits]).toEqual([1, 1]);
});
