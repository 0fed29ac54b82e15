import { expect, test } from 'vitest';
import { examine } from '../../src/cli/doctor/examine.ts';
import { startProxy } from '../oauth/proxy.ts';
import { countersign } from '../support/command.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

const workflows = { visit: flow([VISIT]) };

async function lastFinding(options): Promise<string> {
  let last: string;
  for await (const { status, check, detail } of examine(options)) last = `${status} ${check}: ${detail}`;

  return last;
}

async function behindProxy(change) {
  const server = await startServer({ workflows });
  const proxy = await startProxy(() => server.url, change);
  server.writeSettings({ url: proxy.url });
  await server.restart();

  return lastFinding({ dir: server.dir });
}

test('the command passes a sound server, and exits 1 naming a missing runtime', async () => {
  const server = await startServer({ workflows });
  const doctor = (...more) =>
    countersign(['doctor', '--dir', server.dir, '--url', `${server.url}/mcp`, ...more]);

  const sound = await doctor('--json');
  expect(sound.code).toBe(0);
  expect(JSON.parse(sound.stdout).map(({ status }) => status)).toEqual(Array(8).fill('ok'));

  await server.restart({ runtime: false });
  expect(await doctor()).toMatchObject({ code: 1, stderr: expect.stringMatching(/^No runtime is alive/) });
});

test('names a wrong url, and does not visit it', async () => {
  let visits = 0;
  const wrong = await listenOnLoopback((_request, response) => response.end(String(++visits)));
  const { dir, url } = await startServer({ settings: { url: wrong.url } });

  expect(await lastFinding({ dir, url })).toContain(
    `failed url: \`url\` is wrong: the server calls itself ${wrong.url}, but was reached at ${url}.`,
  );
  expect(visits).toBe(0);

  expect(await lastFinding({ dir })).toMatch(/^failed server: .* is not Countersign.*`url`/);
  wrong.close();
  expect(await lastFinding({ dir })).toMatch(/^failed server: Nothing answers.*`url`/);
});

test.each([
  [
    'strips Authorization',
    (request) => delete request.headers.authorization,
    /^failed authorization: A proxy strips/,
  ],
  ['hides /.well-known', ({ url }) => !url.startsWith('/.well-known'), /^failed metadata: .*HTTP 404/],
  [
    'sends another host name',
    ({ headers }) => Object.assign(headers, { host: 'app' }),
    /^failed url: .*host name/,
  ],
  ['passes everything on', () => {}, /^ok workflows/],
])('judges a proxy that %s', async (_, change, finding) => {
  expect(await behindProxy(change)).toMatch(finding);
});

test('names bad settings, a missing database, and that no workflow has MCP on', async () => {
  const { dir, url, writeSettings } = await startServer();
  expect(await lastFinding({ dir, url })).toMatch(/^failed workflows: No workflow has its MCP trigger on/);

  writeSettings({ database: 'sqlite:gone.db' });
  expect(await lastFinding({ dir, url })).toMatch(/^failed database: /);

  writeSettings({ recipts: true });
  expect(await lastFinding({ dir, url })).toMatch(/^failed settings: [\s\S]*recipts/);
});

test('away from the project folder, it says what it could not check', async () => {
  const { dir, url } = await startServer();

  expect(await lastFinding({ dir: `${dir}/elsewhere`, url })).toMatch(/^skipped workflows/);
});
