import type { Command } from 'commander';
import { counted } from '../definition/counts.ts';
import type { Client, Input } from '../doors/client/index.ts';
import { CountersignError } from '../errors.ts';
import { BULK_ACTIONS, type BulkAction } from '../vocabulary.ts';
import { command, type DirOption, wholeNumber } from './command.ts';
import { DEFAULT_PORT } from './serve.ts';
import { printList } from './table.ts';

type Filter = Omit<Input<'listRuns'>, 'order' | 'limit' | 'cursor'>;

interface Options extends DirOption, Omit<Filter, 'version'> {
  url?: string;
  json?: boolean;
  workflowVersion?: number;
}

const TIMEOUT_MS = 3_600_000;
const PAGE = 200;

const ACTIONS: Record<BulkAction, { description: string; past: string }> = {
  retry: { description: 'retry failed runs, except where an outcome is unknown', past: 'retried' },
  abort: { description: 'abort runs', past: 'aborted' },
  move: { description: "move parked runs to their workflow's current version", past: 'moved' },
};

async function connect({ dir, url }: Options): Promise<Client> {
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (!token) {
    throw new CountersignError(
      'invalid_input',
      'Set COUNTERSIGN_TOKEN to a token from `countersign token create EMAIL --for api`.',
    );
  }

  const [{ createClient }, { loadProject }] = await Promise.all([
    import('../doors/client/index.ts'),
    import('../config/project.ts'),
  ]);
  const address = url ?? loadProject(dir).settings.url ?? `http://localhost:${DEFAULT_PORT}`;

  return createClient({ url: address, token, timeoutMs: TIMEOUT_MS });
}

function filterOf({ dir: _dir, url: _url, json: _json, workflowVersion, ...filter }: Options): Filter {
  return workflowVersion === undefined ? filter : { ...filter, version: workflowVersion };
}

async function list({ limit, ...options }: Options & { limit: number }): Promise<void> {
  const client = await connect(options);
  const runs = [];
  let cursor: string | undefined;

  do {
    const page = await client.listRuns({
      ...filterOf(options),
      limit: Math.min(limit - runs.length, PAGE),
      cursor,
    });
    runs.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined && runs.length < limit);

  printList(
    runs.map((run) => ({
      id: run.id,
      workflow: run.workflowName,
      version: run.bpmnVersion,
      record: run.selectedRecordId,
      status: run.summary.status,
      step: run.workflowHistory[run.stepIndex]?.stepName ?? null,
      startedBy: run.startedBy?.email ?? null,
      startedAt: run.createdAt,
    })),
    options,
  );
  if (cursor !== undefined) console.error('There may be more. Raise --limit to see them.');
}

async function steer(
  action: BulkAction,
  runIds: string[],
  { dryRun, reason, ...options }: Options & { dryRun?: boolean; reason?: string },
): Promise<void> {
  const filter = runIds.length > 0 ? { ...filterOf(options), runIds } : filterOf(options);
  if (Object.keys(filter).length === 0)
    throw new CountersignError('invalid_input', "Give the runs' numbers, or at least one filter.");

  const outcome = await (await connect(options)).steerRuns({ action, filter, dryRun, reason });
  if (options.json) return console.log(JSON.stringify(outcome, null, 2));

  const { done, refused } = outcome;
  if (refused.length > 0) printList(refused, {});
  console.log(
    `${counted(done.length, 'run')} ${dryRun ? 'would be ' : ''}${ACTIONS[action].past}, ${refused.length} refused.`,
  );
}

function withFilters(each: Command): Command {
  return each
    .option('--url <url>', "the server's address; by default that of the settings")
    .option('--workflow-id <id>', 'runs of this workflow')
    .option('--workflow-version <number>', 'runs on this version of it', wholeNumber(2 ** 31 - 1))
    .option('--status <status>', 'running, waiting, failed, finished or aborted')
    .option('--run-state <state>', 'pending, loading, started, finished or aborted')
    .option('--step-id <id>', 'runs that wait, or have failed, at this step')
    .option('--started-by <user>', '"me", an email address or the id of a user')
    .option('--trigger-type <type>', 'runs started in this way')
    .option('--from <time>', 'runs started on this day or at this time, and later')
    .option('--to <time>', 'runs started up to this day or time')
    .option('--search <words>', "a run's number, or words of its workflow's name, its starter or its record")
    .option('--json', 'print JSON');
}

export function addRunCommands(program: Command): void {
  const runs = program
    .command('runs')
    .description('list and mend the runs of a running server, as the user of the token in COUNTERSIGN_TOKEN');

  withFilters(command(runs, 'list', 'list runs, newest first'))
    .option('--limit <count>', 'list at most this many', wholeNumber(1_000_000), 50)
    .action(list);

  for (const action of BULK_ACTIONS) {
    const each = withFilters(command(runs, `${action} [runs...]`, ACTIONS[action].description))
      .option('--dry-run', 'say what would be done, and do nothing')
      .action((runIds, options) => steer(action, runIds, options));
    if (action === 'abort') each.option('--reason <text>', 'for the activity log');
  }
}
