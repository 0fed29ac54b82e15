import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MAIN } from '../bench/rig/processes.mjs';
import { addClerk } from '../bench/rig/project.mjs';
import { addUser } from '../dist/access/accounts.js';
import { COMMAND_LINE } from '../dist/audit/log.js';
import { RULES } from './budgets.mjs';
import { definitionOf, MAX_VOTES } from './workflows.mjs';

const SERVICE_USER = 'bot@example.com';
const UNLIMITED = 1_000_000;

const segment = (value) => ({ field: 'segment', operator: 'Equal', value });

/** Without a `serviceUrl`, the settings use only what release 0.1.0 has. */
export function writeFiles(dir, { serviceUrl, ...settings }, workflows) {
  const can = ['read', 'update-in-workflow', ...(serviceUrl ? ['create-in-workflow'] : [])];
  const calls = workflows.flatMap(({ leaves }) => leaves).filter(({ kind }) => kind === 'call');
  const all = {
    ...settings,
    collections: { jobs: { segments: { schedule: segment('schedule'), watch: segment('watch') } } },
    roles: { clerk: { collections: { '*': { can }, errands: { can: ['read', 'create'] } } } },
    rules: serviceUrl && RULES,
    teams: { operations: { inboxes: ['reviews'] } },
    limits: { triggersPerMinute: UNLIMITED, webhookPerMinute: UNLIMITED, activeRunsPerUser: 100_000 },
    // An entry names a call's connector and not its step, so each step has a connector of its own.
    connectors: Object.fromEntries(calls.map(({ id }) => [id, { type: 'http', url: serviceUrl }])),
  };

  mkdirSync(join(dir, 'workflows'), { recursive: true });
  writeFileSync(join(dir, 'countersign.yaml'), JSON.stringify(all));
  for (const workflow of workflows) {
    const definition = definitionOf(workflow, SERVICE_USER);
    writeFileSync(join(dir, `workflows/${workflow.id}.yaml`), JSON.stringify(definition));
  }
}

/** A build opens the store with its own code. */
async function openAccountsWith(main, dir) {
  const moduleOf = (path) => import(new URL(`../${path}`, pathToFileURL(main)));
  const { createLog, openAccounts } = await moduleOf('app.js');
  const { loadProject } = await moduleOf('config/project.js');

  return openAccounts(loadProject(dir), createLog());
}

/** Sets up the store with the build `main`, and returns everybody's token. */
export async function addUsers(dir, main, clients) {
  const accounts = await openAccountsWith(main, dir);

  async function addSeveral(count, name, kind) {
    const tokens = [];
    while (tokens.length < count)
      tokens.push(await addClerk(accounts, `${name}${tokens.length}`, 'user', kind, main));

    return tokens;
  }

  const admin = await addClerk(accounts, 'admin', 'admin', 'api', main);
  const assistants = await addSeveral(clients, 'client', 'assistant');
  const approvers = await addSeveral(MAX_VOTES + 1, 'approver', 'api');
  await accounts.store.close();

  return { admin, assistants, approvers };
}

/** Release 0.1.0 has no service users, so this one is always added by today's build. */
export async function addServiceUser(dir) {
  const accounts = await openAccountsWith(MAIN, dir);
  const user = { email: SERVICE_USER, level: 'user', role: 'clerk', team: 'operations', tags: {} };
  await addUser(accounts, COMMAND_LINE, { ...user, isService: true });
  await accounts.store.close();
}
