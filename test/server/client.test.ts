import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CountersignError, createClient } from '../../src/doors/client/index.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';

async function clientOfStandIn(answer: RequestListener, options = {}) {
  const { url } = await listenOnLoopback(answer);

  return createClient({ url, token: 'sample', ...options });
}

describe('the typed client', () => {
  test('returns a run id as a string, and a refusal as a typed error', async () => {
    const server = await startServer({ workflows: { ask: flow([ASK]) } });
    const client = createClient({ url: `${server.url}/`, token: server.admin.token });
    const [{ workflowId }] = (await client.listWorkflows()).workflows;

    expect((await client.triggerWorkflow({ workflowId, recordId: 1 })).runId).toBe('1');
    expect((await client.startRun({ id: workflowId, recordId: '2' })).runId).toBe('2');

    const error = await client.startRun({ id: workflowId, recordId: 2 }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CountersignError);
    expect(error).toMatchObject({ code: 'run_already_active', status: 409, retryable: false });

    await server.stop();
    await expect(client.getMe()).rejects.toMatchObject({ code: 'unavailable', retryable: true });
  });

  test('leaves out what the schema does not name', async () => {
    const client = await clientOfStandIn((_, response) =>
      response.end('{"inboxes":["reviews"],"hasRuntime":true,"internal":"x"}'),
    );

    expect(await client.getTriggerPrerequisites()).toEqual({ inboxes: ['reviews'], hasRuntime: true });
  });

  test('gives up on a server that does not answer, or stops halfway', async () => {
    for (const answer of [() => {}, (_, response) => response.write('{')]) {
      const client = await clientOfStandIn(answer, { timeoutMs: 50 });

      await expect(client.getMe()).rejects.toMatchObject({ code: 'timeout', retryable: true });
    }
  });

  test.each([
    [502, { code: 'unavailable' }],
    [200, { code: 'unavailable' }],
    [404, { code: 'unknown_route' }],
    [429, { code: 'rate_limited', retryAfterSeconds: 7 }],
  ])("keeps a proxy's page with the status %i out of the message", async (status, expected) => {
    const client = await clientOfStandIn((_, response) =>
      response.writeHead(status, { 'retry-after': '7' }).end('<h1>upstream app-3</h1>'),
    );

    await expect(client.getMe()).rejects.toMatchObject({
      ...expected,
      message: expect.not.stringContaining('app-3'),
    });
  });

  test('refuses bad input before it sends anything', async () => {
    let requests = 0;
    const client = await clientOfStandIn((_, response) => response.end(String(++requests)));

    await expect(client.getRun({ id: '../users' })).rejects.toMatchObject({ code: 'invalid_input' });
    expect(requests).toBe(0);
  });

  test('loads zod and no server code', () => {
    const files = new Set(['src/doors/client/index.ts']);
    const packages = new Set<string>();

    for (const file of files) {
      for (const [, from] of readFileSync(file, 'utf8').matchAll(
        /^(?:import|export) (?!type )[^;]*?from '([^']+)';/gm,
      )) {
        if (from.startsWith('.')) files.add(join(dirname(file), from));
        else packages.add(from);
      }
    }

    expect([...packages]).toEqual(['zod']);
    expect(files).toContain('src/operations/declared/runs.ts');
    expect(
      [...files].filter((file) =>
        /\/(handlers|views|store|data|http|orchestrator|runtime|config|audit)\//.test(file),
      ),
    ).toEqual([]);
  });
});
