import { expect, test } from 'vitest';
import { httpClient } from '../support/clients.ts';
import { countersign, spawnCountersign } from '../support/command.ts';

test('the demo runs the main job, exits 0, and has new credentials each time', async () => {
  const first = await countersign(['demo', '--port', '0', '--exit']);
  expect(first).toMatchObject({ code: 0, stderr: '' });
  for (const shown of [
    'kyc_status "pending" → "verified"',
    'triggered the workflow "KYC review" via MCP',
    'Queued as email 1',
    'delete invoice_lines 2',
    'manager@example.com approves; waiting for 1 more',
    '"approvers":["manager@example.com","admin@example.com"]',
    'claude mcp add',
    'mcpServers',
  ]) {
    expect(first.stdout).toContain(shown);
  }

  const demo = await spawnCountersign(
    ['demo', '--port', '0'],
    /curl (\S+) -H "Authorization: Bearer (\S+)"[\s\S]*Ctrl\+C/,
  );
  const [, webhookUrl, token] = demo.match;
  const assistant = httpClient(
    () => new URL(webhookUrl).origin,
    /cs_assistant_[\w-]+/.exec(demo.output.stdout)[0],
  );

  expect(first.stdout).not.toContain(token);
  expect((await httpClient(() => '', token).post(webhookUrl, { record_id: '2' })).status).toBe(202);
  expect(
    (await assistant.get('/api/workflow-orchestrator/mcp-workflows/runs?status=waiting')).body.runs.length,
  ).toBeGreaterThan(1);
  expect((await demo.kill('SIGINT')).code).toBe(0);
});
