import { setMaxListeners } from 'node:events';
import { type Logger, pino } from 'pino';
import type { Accounts } from './access/accounts.ts';
import { warnOfStranded } from './access/renamed.ts';
import { loadActions, strandedActions } from './actions/code/load.ts';
import { ActivityLog } from './audit/log.ts';
import { prover } from './audit/proof.ts';
import { sealNewEntries } from './audit/seal.ts';
import { formatProblem, lesserProblemsOf, problemsOfRoles } from './config/check.ts';
import { fieldNamesOf } from './config/concealed.ts';
import { loadProject, type Project } from './config/project.ts';
import { loadSecret } from './config/secret.ts';
import { databasesOf } from './config/settings.ts';
import type { Core } from './core.ts';
import { openDatabase } from './data/open.ts';
import type { CompanyDatabase } from './data/records.ts';
import { OAUTH_CHORE } from './doors/oauth/sweep.ts';
import { slackChores } from './doors/slack/socket.ts';
import type { CountersignError } from './errors.ts';
import { Metrics } from './metrics.ts';
import { finishNotices } from './notices/send.ts';
import { FileKeeper } from './publishing/file-keeper.ts';
import { listPublished, problemOf } from './publishing/published.ts';
import { warnOfStoreLeftBehind } from './publishing/store-warnings.ts';
import { beginNewTriggers, finishTriggers } from './runs/firing/follow.ts';
import { type Chore, repeat, SERVER_CHORES, schemaChores } from './runtime/chores/chores.ts';
import { migrationWatch } from './runtime/chores/migration-watch.ts';
import { embeddedQueue } from './runtime/queues/embedded.ts';
import { Runtime } from './runtime/runtime.ts';
import { abandonAllEffects } from './store/effects.ts';
import { locateStore, lockForOneServer, openStore } from './store/open.ts';
import { Plans } from './store/plans.ts';
import { markRuntimesStopped } from './store/runtimes.ts';
import { Signals } from './store/signals.ts';
import { together } from './store/sql.ts';
import { TIMING, type Timing } from './timing.ts';

export interface AppOptions {
  /** The project folder. */
  dir: string;
  /** Publishes the workflow files, and fires deadlines and notifications. */
  isServer: boolean;
  hasRuntime: boolean;
  /** The public address, where the settings name none. */
  defaultUrl(): string;
  env?: NodeJS.ProcessEnv;
  log?: Logger;
  now?(): number;
  timing?: Partial<Timing>;
}

export interface App {
  core: Core;
  start(): Promise<void>;
  /** Wakes waiting calls, and finishes the runs in hand. The parts stay open for requests that are under way. */
  drain(): Promise<void>;
  close(): Promise<void>;
  /** Resolves if a newer release migrates the store meanwhile. Whoever started the app must then stop it. */
  outdated: Promise<CountersignError>;
}

export function createLog(env = process.env): Logger {
  return pino({ level: env.COUNTERSIGN_LOG_LEVEL ?? 'info' }, process.stderr);
}

export function openCompanyDatabase(
  { dir, settings }: Project,
  log: Logger,
  { needsOnlyOne = false } = {},
): Promise<CompanyDatabase> {
  return openDatabase({
    ...databasesOf(settings),
    needsOnlyOne,
    dir,
    ...fieldNamesOf(settings),
    receipts: settings.receipts ?? true,
    querySeconds: settings.limits.querySeconds,
    warn: (message, err) => log.warn({ err }, message),
  });
}

/** The store and the activity log alone, for commands that work beside a running server. */
export async function openAccounts(
  { dir, settings }: Project,
  log: Logger,
  now = Date.now,
  metrics?: Metrics,
  env = process.env,
): Promise<Accounts> {
  const store = await openStore(
    locateStore(dir, settings.store),
    (err) => log.warn({ err }, 'A connection to the store was lost'),
    { asksForReceipts: settings.receipts === true },
  );

  return {
    settings,
    store,
    now,
    activity: new ActivityLog(
      store,
      log,
      now,
      prover(() => loadSecret(dir, env)),
      () => metrics?.auditFailures.inc(),
    ),
  };
}

export async function openApp(options: AppOptions): Promise<App> {
  const { env = process.env, log = createLog(env), now = Date.now } = options;
  const project = loadProject(options.dir, env);
  const location = locateStore(project.dir, project.settings.store);
  const draining = new AbortController();
  const metrics = new Metrics();
  const closers: (() => unknown)[] = [];
  setMaxListeners(0, draining.signal);

  async function close(): Promise<void> {
    for (const closer of closers.splice(0).reverse()) await closer();
  }

  try {
    const accounts = await openAccounts(project, log, now, metrics, env);
    const { store, settings } = accounts;
    closers.push(() => store.close());

    if (location.dialect === 'sqlite') {
      closers.push(lockForOneServer(location.path));
      await store.transaction((transaction) =>
        together(markRuntimesStopped(transaction), abandonAllEffects(transaction)),
      );
    }

    const database = await openCompanyDatabase(project, log, { needsOnlyOne: true });
    closers.push(() => database.close());

    const signals = new Signals();
    const shared =
      location.dialect === 'postgres'
        ? await (await import('./runtime/queues/shared.ts')).joinReplicas(location.url, store, signals, log)
        : undefined;
    if (shared) closers.push(shared.close);

    const actions = await loadActions(project.dir);
    const parts: Core = {
      ...accounts,
      settings: { ...settings, whatExists: () => ({ catalog: database.catalog(), actions }) },
      secret: loadSecret(project.dir, env),
      database,
      actions,
      plans: new Plans(store),
      queue: shared?.queue ?? embeddedQueue(store),
      signals,
      metrics,
      log,
      draining: draining.signal,
      startedAt: now(),
      timing: { ...TIMING, ...options.timing },
      url: () => (settings.url ?? options.defaultUrl()).replace(/\/+$/, ''),
    };
    const runtime = options.hasRuntime ? new Runtime(parts) : undefined;
    const core: Core = { ...parts, ownRuntime: runtime };
    closers.push(() =>
      sealNewEntries(core).catch((err: unknown) => log.warn({ err }, 'The last entries are not sealed yet')),
    );
    const files = options.isServer ? new FileKeeper(core, project) : undefined;
    if (files) {
      await files.attend();
      closers.push(() =>
        files.signOff().catch((err: unknown) => log.warn({ err }, 'The server could not sign off')),
      );
      await reportProblems(core, project);
    }

    return { core, close, ...background(core, runtime, files, draining) };
  } catch (error) {
    await close();
    throw error;
  }
}

async function reportProblems(core: Core, project: Project): Promise<void> {
  const { workflowFiles } = project;
  const catalog = core.database.catalog();
  const toMention = [
    ...warnOfStoreLeftBehind(project),
    // All that the settings name in a database which has not been read would count as missing.
    ...(catalog.unread?.length ? [] : problemsOfRoles(project, catalog, core.actions)),
    ...lesserProblemsOf(project, catalog, core.actions),
    ...(await warnOfStranded(core.store, core.settings)),
  ];
  for (const problem of toMention) core.log.warn(formatProblem(problem));
  for (const { file, problems } of workflowFiles) {
    for (const problem of problems) core.log.warn(`Not published: ${formatProblem({ ...problem, file })}`);
  }
  for (const { stored, plan } of await listPublished(core)) {
    const problem = problemOf(core, plan);
    if (problem)
      core.log.warn(
        { workflow: stored.name, file: stored.file },
        `The workflow cannot be started. ${problem}`,
      );
  }
  for (const problem of strandedActions(core.actions, catalog)) core.log.warn(problem);
  for (const { name, reason } of catalog.leftOut) core.log.info(`"${name}" is not a collection: ${reason}`);
}

/** Only a server has `files`. */
function background(
  core: Core,
  runtime: Runtime | undefined,
  files: FileKeeper | undefined,
  draining: AbortController,
): Pick<App, 'start' | 'drain' | 'outdated'> {
  const { chore: watchMigrations, outdated } = migrationWatch();
  const chores: Chore[] = [
    ...schemaChores(core),
    watchMigrations,
    ...(files
      ? [
          ...SERVER_CHORES,
          OAUTH_CHORE,
          ...slackChores(core),
          { name: 'files', everyMs: core.timing.heartbeatMs, perform: () => files.attend() },
        ]
      : []),
  ];
  let repeating: Promise<unknown> | undefined;

  return {
    outdated,
    async start() {
      await runtime?.start();
      if (files) await beginNewTriggers(core);
      repeating = Promise.all(chores.map((chore) => repeat(core, chore, draining.signal)));
    },
    async drain() {
      draining.abort();
      await Promise.all([runtime?.stop(), repeating]);
      await Promise.all([finishTriggers(core), finishNotices(core)]);
    },
  };
}
