// Has a built checkout of a release write a PostgreSQL store into the folder VERSION-postgres, which holds its project:
// `node test/released/write-postgres.mjs CHECKOUT`. Never rewrite one.
import { execFileSync } from 'node:child_process';
import { hash, randomUUID } from 'node:crypto';
import { cpSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import pg from 'pg';
import { postgresProgram, startPostgres } from '../support/postgres-server.mjs';

const released = (file) => import(resolve(process.argv[2], file));
const { callTool, send } = await released('bench/rig/calls.mjs');
const { launch } = await released('bench/rig/processes.mjs');
const { addClerk, scratchFolder } = await released('bench/rig/project.mjs');
const { issueToken } = await released('dist/access/tokens.js');
const { createLog, openAccounts } = await released('dist/app.js');
const { loadProject } = await released('dist/config/project.js');
const { VERSION } = await released('dist/version.js');

const target = join(import.meta.dirname, `${VERSION}-postgres`);
const postgres = await startPostgres();
const dir = scratchFolder();
const secret = `sample-secret-${randomUUID()}`;
Object.assign(process.env, { COUNTERSIGN_SECRET: secret, STORE_URL: postgres.url, WRITING_STORE: 'yes' });
cpSync(join(target, 'project'), dir, { recursive: true });

const shop = new Database(join(dir, 'shop.db'));
shop.pragma('journal_mode = WAL');
shop.exec(`create table customers (id integer primary key, name text not null, note text, visits integer not null default 0);
  with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 24)
  insert into customers (id, name) select n, 'Sample ' || n from numbers`);

const accounts = await openAccounts(loadProject(dir), createLog());
const admin = await addClerk(accounts, 'admin', 'admin', 'api');
const assistant = await addClerk(accounts, 'clerk', 'user', 'assistant');
const issue = (kind) => accounts.store.transaction((sql) => issueToken(sql, { userId: 1, kind }, Date.now()));
const [session, webhook, revoked] = [await issue('session'), await issue('webhook'), await issue('api')];
await accounts.store.close();

let server = await launch(dir, ['serve']);
const headers = { 'content-type': 'application/json' };
const get = (path) => send(server.port, admin, 'GET', path);
const call = (method, path, body) => send(server.port, admin, method, path, body && { body, headers });
const workflows = (await get('/api/workflows')).items;
const named = (name) => workflows.find((each) => each.name === name);
let runs = 0;

/** Run N is on customer N. */
function start(name, waitSeconds = 1) {
  const recordId = String(++runs);
  const input = { workflowId: named(name).id, recordId, idempotencyKey: recordId, waitSeconds };

  return callTool(server.port, assistant, 'triggerWorkflow', input);
}

async function until(isReached) {
  for (let tries = 0; tries < 300; tries++) {
    if (await isReached()) return;
    await sleep(100);
  }
  throw new Error(`Never reached: ${isReached}`);
}

async function grantOAuth() {
  const cookies = new Map([['countersign_session', session.secret]]);
  async function visit(address, body, type = 'application/json') {
    const { pathname, search } = new URL(address, 'http://localhost');
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(`http://localhost:${server.port}${pathname}${search}`, {
      method: body ? 'POST' : 'GET',
      body: typeof body === 'string' ? body : JSON.stringify(body),
      redirect: 'manual',
      headers: { cookie, 'content-type': type, 'x-countersign-request': '1' },
    });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(';')[0].split('='));

    return response.headers.get('location') ?? response.json();
  }

  const [redirect_uri, code_verifier] = ['http://localhost/callback', randomUUID() + randomUUID()];
  const client = { client_name: 'Sample', redirect_uris: [redirect_uri], token_endpoint_auth_method: 'none' };
  const { client_id } = await visit('/oauth/register', client);
  const challenge = {
    code_challenge: hash('sha256', code_verifier, 'base64url'),
    code_challenge_method: 'S256',
  };
  const request = new URLSearchParams({ client_id, redirect_uri, response_type: 'code', ...challenge });
  const page = await visit(`/oauth/authorize?${request}`);
  const { next } = await visit(`${page}/request`, { scopes: ['mcp:read', 'mcp:action'] });
  const code = new URL(await visit(next)).searchParams.get('code');
  const exchange = new URLSearchParams({ client_id, grant_type: 'authorization_code', code, code_verifier });
  const tokens = await visit('/oauth/token', exchange.toString(), 'application/x-www-form-urlencoded');

  return { client_id, access_token: tokens.access_token, refresh_token: tokens.refresh_token };
}

async function saveDraft(name, note, id) {
  const draft = id
    ? await get(`/api/editor/workflows/${id}`)
    : await call('POST', '/api/editor/workflows', { name, collection: 'customers' });
  const steps = [
    { id: 'note', type: 'update-data', mode: 'auto', set: { note } },
    { id: 'end', type: 'end' },
  ];
  const definition = { name, collection: 'customers', steps };

  return call('PUT', `/api/editor/workflows/${draft.id}`, { revision: draft.revision, definition });
}

const oauth = await grantOAuth();
await call('DELETE', `/api/tokens/${revoked.token.id}`);

const edited = await saveDraft('edited', 'Published');
await call('POST', `/api/editor/workflows/${edited.id}/publish`, { revision: edited.revision });
await saveDraft('edited', 'Drafted', edited.id);
await saveDraft('unpublished', 'Never published');

for (const [recordId, decision] of [['21', 'approve'], ['22', 'reject'], ['23']]) {
  const { approvalRequestId } = await callTool(server.port, assistant, 'executeAction', {
    collectionName: 'customers',
    actionName: 'visit',
    recordIds: [recordId],
    values: { note: 'Requested' },
    reasoning: 'A sample reason',
  });
  if (decision)
    await call('POST', `/api/approvals/${approvalRequestId}/decision`, { decision, comment: 'Seen' });
}

const PARKING =
  'confirm confirm go-ahead failing escalated nested overdue chased due-later choice form approval';
for (const name of ['automatic', ...PARKING.split(' '), 'once']) await start(name);
await call('POST', '/api/runs/2/abort');
await call('POST', '/api/runs/3/assign', { userId: 1 });
await call('POST', '/api/runs/12/answer', { stepIndex: 0, values: { reason: 'Typed' } });
await server.stop('SIGKILL');

server = await launch(dir, ['serve']);
await until(async () => (await get('/api/runs/14/detail')).isOutcomeUnknown);
await start('repeatable');

// Run 16 is written and not recorded: the shop holds it back until the store does.
const store = new pg.Client(postgres.url);
await store.connect();
const first = server;
const second = await launch(dir, ['serve']);
shop.exec('begin immediate');
await start('automatic');
await store.query('begin; select from countersign.runs where id = 16 for update');
shop.exec('rollback');
await until(() => shop.prepare('select visits from customers where id = 16').pluck().get() === 1);

// Run 17 is announced and not written.
server = second;
shop.exec('begin immediate');
await start('automatic');
await Promise.all([first.stop('SIGKILL'), second.stop('SIGKILL')]);
shop.exec('rollback');
await store.query(
  'select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
);
await store.end();

server = await launch(dir, ['serve', '--no-runtime']);
await start('automatic', 0);
const { items } = await get('/api/runs?order=oldest');
const states = items.map(({ runState, summary }) => `${runState}, ${summary.status}`);
const { checkpoint } = await get('/api/activity/status');
await server.stop();

const dump = execFileSync(
  join(dirname(realpathSync(postgresProgram)), 'pg_dump'),
  ['--inserts', '--rows-per-insert=100', '--no-owner', '--no-privileges', postgres.url],
  { encoding: 'utf8' },
);
// Commands of psql, and a setting that servers before 17 lack, would stop a plain client.
const plain = dump.replace(/^(\\|--|SET transaction_timeout).*\n/gm, '').replace(/\n{3,}/g, '\n\n');
writeFileSync(join(target, 'store.sql'), `${plain.trim()}\n`, { flag: 'wx' });
shop.exec(`vacuum into '${join(target, 'shop.db')}'`).close();
await postgres.stop();

const facts = {
  about: 'Credentials of this sample store, and of nothing else.',
  writtenAt: Date.now(),
  secret,
  admin,
  assistant,
  session: session.secret,
  webhook: webhook.secret,
  revoked: revoked.secret,
  oauth,
  webhookPath: new URL(named('automatic').webhookUrl).pathname,
  checkpoint,
  states,
};
writeFileSync(join(target, 'facts.json'), `${JSON.stringify(facts, null, 2)}\n`);
