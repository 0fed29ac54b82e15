import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MAIN } from './processes.mjs';

export const WORKFLOW_ID = '00000000-0000-4000-8000-000000000001';

/** The limits are checked on every trigger, and set above what the load reaches. */
const SETTINGS = {
  receipts: true,
  roles: { clerk: { collections: { '*': { can: ['read', 'update-in-workflow'] } } } },
  teams: { operations: { inboxes: ['reviews'] } },
  limits: { triggersPerMinute: 1_000_000, activeRunsPerUser: 100_000 },
};

export function scratchFolder() {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-load-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));

  return dir;
}

/** A build sets up its own store, with its own code. */
const moduleOf = (main, path) => import(new URL(`../${path}`, pathToFileURL(main)));

/** Adds a user, and returns their token. */
export async function addClerk(accounts, name, level, kind, main = MAIN) {
  const { addUser, createToken } = await moduleOf(main, 'access/accounts.js');
  const { COMMAND_LINE } = await moduleOf(main, 'audit/log.js');
  const user = await addUser(accounts, COMMAND_LINE, {
    email: `${name}@example.com`,
    level,
    role: 'clerk',
    team: 'operations',
    tags: {},
  });

  return (await createToken(accounts, COMMAND_LINE, { userId: user.id, kind })).secret;
}

/** Writes a project with one workflow, and returns an assistant token for each client and an admin's token. */
export async function writeProject(dir, { settings, workflow, clients, main = MAIN }) {
  const { createLog, openAccounts } = await moduleOf(main, 'app.js');
  const { loadProject } = await moduleOf(main, 'config/project.js');
  const triggers = { mcp: true, fallbackInbox: 'reviews' };
  mkdirSync(join(dir, 'workflows'));
  writeFileSync(join(dir, 'countersign.yaml'), JSON.stringify({ ...SETTINGS, ...settings }));
  writeFileSync(
    join(dir, 'workflows/load.yaml'),
    JSON.stringify({ id: WORKFLOW_ID, name: 'Load', triggers, ...workflow }),
  );

  const accounts = await openAccounts(loadProject(dir), createLog());

  const admin = await addClerk(accounts, 'admin', 'admin', 'api', main);
  const assistants = [];
  for (let index = 0; index < clients; index++)
    assistants.push(await addClerk(accounts, `client${index}`, 'user', 'assistant', main));

  return { dir, admin, assistants, accounts, store: accounts.store };
}
