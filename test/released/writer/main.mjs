// Has a built checkout of a release write a store into a new folder of test/released, with work of every kind in
// flight: `node test/released/writer/main.mjs CHECKOUT sqlite|postgres`. Never rewrite a store.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { readJson } from '../sample/open.mjs';
import { startReceivers } from '../sample/receivers.mjs';
import { recordAnswers, recordNotices } from './record.mjs';
import { installRelease, until } from './release.mjs';
import * as requests from './requests.mjs';
import * as runs from './runs.mjs';
import { signInThroughProvider, startProvider } from './single-sign-on.mjs';
import { postgresStore, sqliteStore } from './stores.mjs';

/** Long enough for the server to address the notices so far, and to try to send them. */
const NOTICES_MS = 3000;

async function writeHistory(release) {
  const { people, facts } = release;
  await release.serve();
  await people.manager.call('PUT', '/api/me/notices', { choice: 'daily' });
  await runs.writeEndedRuns(release);
  await requests.writeDecidedRequests(release);

  await runs.hangRun(release, 'unknown outcome', 'hanging');
  await requests.proposeStallingChange(release, 'unknown proposal');
  await requests.killInsideProposal(release, 'unknown proposal');

  await release.serve();
  const request = () => people.admin.get(`/api/approvals/${facts.requests['unknown proposal']}`);
  const run = () => people.admin.get(`/api/runs/${facts.runs['unknown outcome']}/detail`);
  await until(async () => (await request()).status === 'unknown' && (await run()).isOutcomeUnknown);
}

async function writeWaitingWork(release, receivers) {
  await runs.writeWaitingRuns(release);
  await sleep(NOTICES_MS);

  receivers.state.isDown = true;
  await runs.parkRun(release, 'escalation', 'escalated');
  await requests.writePendingRequests(release);
  release.facts.providedSession = await signInThroughProvider(release.url);
  await sleep(NOTICES_MS);
}

async function interruptRuns(release, store) {
  await runs.hangRun(release, 'killed in an action', 'hanging');
  await runs.hangRun(release, 'killed in an idempotent action', 'repeatable');
  await runs.killAfterWrite(release, store, 'killed after a write');
}

/** With no runtime, the interrupted runs stay as they are. */
async function interruptRequests(release) {
  await release.serve('--no-runtime');
  await runs.startRun(release, 'queued run', 'automatic');
  await requests.hangActions(release);
  await requests.proposeStallingChange(release, 'running proposal');
  await sleep(NOTICES_MS);
  release.facts.checkpoint = (await release.people.admin.get('/api/activity/status')).checkpoint;

  // Notices are addressed once a second, so the stall nearly always comes before these two are.
  await requests.requestAction(release, 'unannounced action', 'visit-many');
  await requests.propose(release, 'unannounced proposal');
  await requests.killInsideProposal(release, 'running proposal');
}

function save({ dir, shop, facts }, store, target) {
  const about = 'Credentials of this sample store, and of nothing else.';
  const content = JSON.stringify({ about, writtenAt: Date.now(), ...facts }, null, 2);
  writeFileSync(join(target, 'facts.json'), `${content}\n`);

  store.save(dir, target);
  shop.exec('drop trigger stall').prepare('vacuum into ?').run(join(target, 'shop.db'));
  shop.close();
  rmSync(dir, { recursive: true });
}

const checkout = resolve(process.argv[2]);
const store = await { sqlite: sqliteStore, postgres: postgresStore }[process.argv[3]]();
const target = join(import.meta.dirname, '..', readJson(checkout, 'package.json').version + store.suffix);
const [receivers, provider] = [await startReceivers(), await startProvider()];

try {
  mkdirSync(target);
  const env = { ...receivers.env, ISSUER_URL: provider.issuer, WRITING_STORE: 'yes' };
  const release = installRelease(checkout, store.url, env);
  await writeHistory(release);
  await writeWaitingWork(release, receivers);
  await interruptRuns(release, store);
  await interruptRequests(release);
  save(release, store, target);

  // The command cannot be given a clock, so the copies are served in this process.
  delete process.env.WRITING_STORE;
  const { serve } = await import(pathToFileURL(join(checkout, 'dist/serve.js')).href);
  await recordAnswers(serve, target, await store.createDatabase());
  await recordNotices(serve, target, await store.createDatabase());
} finally {
  provider.close();
  await Promise.all([receivers.close(), store.stop()]);
}
