import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { consent, cookieJar, meet } from '../oauth/flow.ts';
import { startProxy } from '../oauth/proxy.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';

const SUITE = [
  '--import',
  './test/oauth/conformance-on-node-20.mjs',
  'node_modules/@modelcontextprotocol/conformance/dist/index.js',
];

/** These call a diagnostic tool that only the suite's own sample server has. */
const NEED_FIXTURE_TOOL = [
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
];

async function runSuite(args: string[], onOutput = (_text: string) => {}) {
  const results = mkdtempSync(join(inject('scratchFolder'), 'conformance-'));
  const child = spawn(process.execPath, [...SUITE, ...args, '--output-dir', results], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  child.stdout.setEncoding('utf8').on('data', onOutput);
  await once(child, 'close');

  return readdirSync(results).flatMap((name) =>
    JSON.parse(readFileSync(join(results, name, 'checks.json'), 'utf8')),
  );
}

test.each([
  ['server-initialize', '2025-11-25', 2],
  ['ping', '2025-11-25', 2],
  ['tools-list', '2025-11-25', 3],
  ['dns-rebinding-protection', '2025-11-25', 2],
  ['tools-list', '2026-07-28', 4],
  ['dns-rebinding-protection', '2026-07-28', 2],
  ['http-header-validation', '2026-07-28', 14],
  ['server-stateless', '2026-07-28', 24],
])('the scenario %s passes at revision %s', async (scenario, revision, passing) => {
  const server = await startServer();
  const { client, session } = await meet(server);
  const { tokens } = await client.connect(session);
  // The suite has no option for a token.
  const proxy = await startProxy(
    () => server.url,
    ({ headers }) => Object.assign(headers, { authorization: `Bearer ${tokens.access_token}` }),
  );
  const checks = await runSuite([
    'server',
    '--url',
    `${proxy.url}/mcp`,
    '--scenario',
    scenario,
    '--spec-version',
    revision,
  ]);
  const unmet = checks.filter(
    ({ id, status }) => /FAILURE|WARNING/.test(status) && !NEED_FIXTURE_TOOL.includes(id),
  );

  expect(unmet).toEqual([]);
  expect(checks.filter(({ status }) => status === 'SUCCESS')).toHaveLength(passing);
});

test('both scenarios for an authorization server pass', async () => {
  const server = await startServer();
  const { client, session } = await meet(server);
  const free = await listenOnLoopback(() => {});
  free.close();
  await client.register({ redirect_uris: [`${free.url}/callback`] });

  let browsing: Promise<unknown>;
  const checks = await runSuite(
    ['authorization', '--url', server.url, `--client-id=${client.id}`, '--port', new URL(free.url).port],
    (text) => {
      const address = /^http\S+\/oauth\/authorize\?\S+/m.exec(text)?.[0];
      if (address) browsing = consent(cookieJar(session), address).then(({ returned }) => fetch(returned));
    },
  );
  await browsing;

  expect(checks.map(({ id, status }) => `${id} ${status}`).sort()).toEqual([
    'authorization-code-grant SUCCESS',
    'authorization-server-metadata SUCCESS',
    'authorization-server-metadata-cimd SUCCESS',
  ]);
});
