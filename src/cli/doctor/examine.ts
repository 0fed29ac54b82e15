import { resolve } from 'node:path';
import { loadProject, namesIn, type Project, SETTINGS_NAME } from '../../config/project.ts';
import { counted } from '../../definition/counts.ts';
import { CountersignError } from '../../errors.ts';
import { isAlive, listRuntimes } from '../../store/runtimes.ts';
import { listWorkflows } from '../../store/workflows.ts';
import { type DirOption, withAccounts } from '../command.ts';
import { explain } from '../explain.ts';
import { readCatalog } from '../inspect.ts';
import { DEFAULT_PORT } from '../serve.ts';
import { checkAuthorizationHeader, checkChallenge, checkMetadata, checkReachable } from './connection.ts';

export interface Finding {
  check: string;
  status: 'ok' | 'failed' | 'skipped';
  detail: string;
}

export interface DoctorOptions extends DirOption {
  url?: string;
}

type Check = [name: string, perform: (() => Promise<string>) | false];

async function checkDatabase(project: Project): Promise<string> {
  return counted((await readCatalog(project)).collections.size, 'collection');
}

async function checkRuntime(options: DirOption): Promise<string> {
  const runtimes = await withAccounts(options, ({ store }) => listRuntimes(store));
  const alive = runtimes.filter((runtime) => isAlive(runtime, Date.now()));
  if (alive.length > 0) return `${alive.length} alive`;

  throw new CountersignError(
    'unprocessable',
    'No runtime is alive, so runs would stay pending. Serve without --no-runtime, or start `countersign runtime`.',
  );
}

async function checkWorkflows(options: DirOption): Promise<string> {
  const workflows = await withAccounts(options, ({ store }) => listWorkflows(store));
  const open = workflows.filter((workflow) => workflow.triggers.mcp && workflow.archivedAt === null);
  if (open.length > 0) return `${open.length} with MCP on`;

  throw new CountersignError(
    'unprocessable',
    "No workflow has its MCP trigger on, so an assistant would find none. Switch one on, on the workflow's page or with `triggers: { mcp: true, fallbackInbox: NAME }`.",
  );
}

/** Follows an assistant's path, and ends at the first check that fails. */
export async function* examine(options: DoctorOptions): AsyncGenerator<Finding> {
  const hasProject = !options.url || namesIn(resolve(options.dir), SETTINGS_NAME).length > 0;
  const project = (): Project => loadProject(options.dir);
  const url = (): string =>
    new URL(options.url ?? project().settings.url ?? `http://localhost:${DEFAULT_PORT}`).href.replace(
      /(?:\/mcp)?\/*$/,
      '',
    );

  const checks: Check[] = [
    ['settings', hasProject && (async () => `read from ${project().dir}`)],
    ['database', hasProject && (() => checkDatabase(project()))],
    ['server', () => checkReachable(url())],
    ['url', () => checkChallenge(url())],
    ['metadata', () => checkMetadata(url())],
    ['authorization', () => checkAuthorizationHeader(url())],
    ['runtime', hasProject && (() => checkRuntime(options))],
    ['workflows', hasProject && (() => checkWorkflows(options))],
  ];

  for (const [check, perform] of checks) {
    try {
      yield perform
        ? { check, status: 'ok', detail: await perform() }
        : { check, status: 'skipped', detail: 'needs the project folder (--dir)' };
    } catch (error) {
      yield { check, status: 'failed', detail: explain(error) };

      return;
    }
  }
}
