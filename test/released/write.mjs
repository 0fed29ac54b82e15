// Writes this release's store into a folder beside this file: `node test/released/write.mjs`. Never rewrite one.
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { callTool, send } from '../../bench/rig/calls.mjs';
import { launch } from '../../bench/rig/processes.mjs';
import { addClerk, scratchFolder } from '../../bench/rig/project.mjs';
import { createLog, openAccounts } from '../../dist/app.js';
import { loadProject } from '../../dist/config/project.js';
import { VERSION } from '../../dist/version.js';

const target = fileURLToPath(new URL(VERSION, import.meta.url));
mkdirSync(target);

const dir = scratchFolder();
const secret = `sample-secret-${randomUUID()}`;
Object.assign(process.env, { COUNTERSIGN_SECRET: secret, WRITING_STORE: 'yes' });
cpSync(new URL('project', import.meta.url), dir, { recursive: true });
new Database(join(dir, 'shop.db'))
  .exec(`create table customers (id integer primary key, name text not null, note text, visits integer not null default 0);
    with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 11)
    insert into customers (id, name) select n, 'Sample ' || n from numbers`)
  .close();

const accounts = await openAccounts(loadProject(dir), createLog());
const admin = await addClerk(accounts, 'admin', 'admin', 'api');
const assistant = await addClerk(accounts, 'clerk', 'user', 'assistant');
await accounts.store.close();

let server = await launch(dir, ['serve']);
const get = (path) => send(server.port, admin, 'GET', path);
const workflows = (await get('/api/workflows')).items;
const named = (name) => workflows.find((each) => each.name === name);
let runs = 0;

/** Run N is on customer N. */
function start(name, waitSeconds = 1) {
  const recordId = String(++runs);

  return callTool(server.port, assistant, 'triggerWorkflow', {
    workflowId: named(name).id,
    recordId,
    idempotencyKey: recordId,
    waitSeconds,
  });
}

for (const name of ['automatic', 'confirm', 'confirm', 'go-ahead', 'failing', 'escalated', 'nested', 'once'])
  await start(name);
await send(server.port, admin, 'POST', '/api/runs/2/abort');
await server.stop('SIGKILL');

server = await launch(dir, ['serve']);
await start('repeatable');
await server.stop('SIGKILL');

server = await launch(dir, ['serve', '--no-runtime']);
await start('automatic', 0);
const states = (await get('/api/runs?order=oldest')).items.map(
  ({ runState, summary }) => `${runState}, ${summary.status}`,
);
await server.stop();

for (const [from, to] of [
  ['.countersign/store.db', 'store.db'],
  ['shop.db', 'shop.db'],
]) {
  new Database(join(dir, from)).exec(`vacuum into '${join(target, to)}'`).close();
}

const webhookPath = new URL(named('automatic').webhookUrl).pathname;
const about = 'Credentials of this sample store, and of nothing else.';
writeFileSync(
  join(target, 'facts.json'),
  `${JSON.stringify({ about, secret, admin, assistant, webhookPath, states }, null, 2)}\n`,
);
