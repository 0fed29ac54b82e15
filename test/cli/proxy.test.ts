import { createServer } from 'node:http';
import { applySSRFProtection } from 'oidc-provider/lib/helpers/fetch_request.js';
import { getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { honourProxy } from '../../src/cli/proxy.ts';
import { spawnServer } from '../support/command.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';

/** Answers plain requests itself, and refuses every tunnel. */
async function startProxy() {
  const asked = [];
  const proxy = createServer(({ method, url }, response) =>
    response.end(String(asked.push(`${method} ${url}`))),
  );
  proxy.on('connect', ({ url }, socket) => {
    asked.push(`CONNECT ${url}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void proxy.close());

  return { asked, address: `127.0.0.1:${proxy.address().port}` };
}

test('calls go through the proxy unless NO_PROXY names their host, and a refused tunnel is a plain failure', async () => {
  const [proxy, direct, distant] = [await startProxy(), await startService(), await startService()];
  const urls = { direct: direct.url, plain: distant.url, secure: distant.url.replace('http', 'https') };
  const steps = Object.keys(urls).map((id) => ({
    id,
    type: 'http',
    connector: id,
    method: 'POST',
    mode: 'auto',
  }));
  const server = await startServer({
    settings: {
      connectors: Object.fromEntries(Object.entries(urls).map(([id, url]) => [id, { type: 'http', url }])),
    },
    workflows: { call: flow(steps) },
  });
  const id = await server.idOf('call');
  await server.stop();

  const env = {
    HTTP_PROXY: proxy.address,
    HTTPS_PROXY: `http://${proxy.address}`,
    NO_PROXY: new URL(direct.url).host,
  };
  const { url, kill } = await spawnServer(server.dir, [], env);
  const headers = { authorization: `Bearer ${server.admin.token}` };
  const started = await fetch(`${url}/api/workflows/${id}/runs`, {
    method: 'POST',
    headers,
    body: '{"recordId":1}',
  });
  const run = await (
    await fetch(`${url}/api/runs/${(await started.json()).runId}?waitSeconds=20`, { headers })
  ).json();
  await kill();

  expect(lastEntry(run).context.error).toBe('The connector "secure" could not be reached.');
  expect(proxy.asked).toEqual([`POST ${distant.url}/`, `CONNECT ${new URL(distant.url).host}`]);
  expect([direct.requests.length, distant.requests.length]).toEqual([1, 0]);
});

test("with a proxy, an OAuth client's document is still not taken from a private address", async () => {
  const [proxy, inside, before] = [await startProxy(), await startService(), getGlobalDispatcher()];
  onTestFinished(() => setGlobalDispatcher(before));
  await honourProxy({ HTTP_PROXY: proxy.address });

  // As oidc-provider makes its own.
  const dispatcher = applySSRFProtection(new (getGlobalDispatcher().constructor)());

  await expect(fetch(inside.url, { dispatcher })).rejects.toMatchObject({
    cause: { message: expect.stringContaining('special-use') },
  });
  expect([inside.requests, proxy.asked]).toEqual([[], []]);
});
