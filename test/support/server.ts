import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { addUser, createToken } from '../../src/access/accounts.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { fireDeadlines } from '../../src/runs/deadlines.ts';
import { serve } from '../../src/serve.ts';
import { listWorkflows } from '../../src/store/workflows.ts';
import type { Timing } from '../../src/timing.ts';
import { httpClient, mcpClient, overHttp } from './clients.ts';
import { SHOP_SETTINGS, SHOP_SQL } from './shop.ts';
import { copySqliteStore } from './template-stores.ts';

export interface ProjectOptions {
  /** By name. Each becomes a file. */
  workflows?: Record<string, object>;
  /** Replaces top-level keys of the shop's settings; `database` and `store` too. */
  settings?: object;
  /** The schema and rows of shop.db. */
  sql?: string;
  /** Further files, such as actions.mjs. */
  files?: Record<string, string>;
  runtime?: boolean;
  timing?: Partial<Timing>;
}

/** The lease stays as it is, so that a busy machine takes no run from a runtime that is alive. */
const SHORT_WAITS: Partial<Timing> = { postGapMs: 20, gatherMs: 0, hangUpAfterMs: 300 };

/** A project folder that is removed when the test ends. */
export function createProject({
  workflows = {},
  settings = {},
  sql = SHOP_SQL,
  files = {},
}: ProjectOptions = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-test-'));
  const shop = new Database(join(dir, 'shop.db'));
  shop.pragma('journal_mode = WAL');
  shop.exec(sql);
  onTestFinished(() => {
    shop.close();
    rmSync(dir, { recursive: true, force: true });
  });

  function write(file: string, content: string | object) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), typeof content === 'string' ? content : stringify(content));
  }
  const writeWorkflow = (name: string, workflow: object) =>
    write(`workflows/${name}.yaml`, { name, ...workflow });
  const writeSettings = (change = {}) =>
    write('countersign.yaml', { database: 'sqlite:shop.db', ...SHOP_SETTINGS, ...settings, ...change });

  writeSettings();
  for (const [name, workflow] of Object.entries(workflows)) writeWorkflow(name, workflow);
  for (const [file, content] of Object.entries(files)) write(file, content);

  const customer = (id: number) => shop.prepare('select * from customers where id = ?').get(id);

  return { dir, shop, customer, write, writeWorkflow, writeSettings };
}

/** The real server on a free loopback port, in this process, until the test ends. Call it inside a test. */
export async function startServer(options: ProjectOptions = {}) {
  const project = createProject(options);
  if (!options.settings?.store) await copySqliteStore(project.dir);
  const logs = [];
  const log = pino({ level: 'info' }, { write: (line) => logs.push(JSON.parse(line)) });
  const assistants = [];
  let clockOffset = 0;
  let userCount = 0;

  const launch = (port: number, runtime = options.runtime ?? true) =>
    serve({
      dir: project.dir,
      port,
      host: '127.0.0.1',
      runtime,
      log,
      env: {},
      timing: { ...SHORT_WAITS, ...options.timing },
      now: () => Date.now() + clockOffset,
    });
  let serving = await launch(0);
  const { port } = serving;
  const url = `http://localhost:${port}`;

  onTestFinished(async () => {
    await Promise.all(assistants.map(({ client }) => client.close()));
    await serving?.stop();
  });

  /** A new user with an `api` token, who can also get other tokens and connect an assistant. */
  async function person(profile = {}) {
    const defaults = {
      email: `user${++userCount}@example.com`,
      level: 'user',
      role: 'support',
      team: 'operations',
      tags: {},
    };
    const user = await addUser(serving.core, COMMAND_LINE, { ...defaults, ...profile });
    const issue = (kind, rest = {}) =>
      createToken(serving.core, COMMAND_LINE, { userId: user.id, kind, ...rest });
    const withToken = async (kind, rest?) => {
      const { secret, token } = await issue(kind, rest);

      return { ...httpClient(() => url, secret), tokenId: token.id };
    };

    async function assistant({ transport = overHttp, clientOptions = {}, ...rest } = {}) {
      const http = await withToken('assistant', rest);
      const connected = await mcpClient(transport(url, http.token), clientOptions);
      assistants.push(connected);

      return { ...connected, http };
    }

    return { user, ...(await withToken('api')), withToken, assistant };
  }

  const admin = await person({ email: 'admin@example.com', level: 'admin', role: 'admin' });
  const idOf = async (name: string) =>
    (await listWorkflows(serving.core.store)).find((each) => each.name === name).id;
  /** The run once it has parked or ended. */
  const settled = async (runId) => (await admin.get(`/api/runs/${runId}?waitSeconds=25`)).body;

  async function stop() {
    await serving?.stop();
    serving = undefined;
  }

  return {
    ...project,
    url,
    logs,
    admin,
    anonymous: httpClient(() => url),
    person,
    idOf,
    settled,
    stop,
    get core() {
      return serving.core;
    },
    /** Starts a run by hand, and returns it once it has parked or ended. */
    async run(name: string, recordId, { by = admin, inputs = undefined } = {}) {
      const started = await by.post(`/api/workflows/${await idOf(name)}/runs`, { recordId, inputs });
      if (started.status !== 202) throw new Error(`The run was refused: ${started.text}`);

      return settled(started.body.runId);
    },
    /** Answers the step that the run waits at, and returns the run once it has parked again or ended. */
    async answer(run, reply = {}, by = admin) {
      const answered = await by.post(`/api/runs/${run.id}/answer`, {
        stepIndex: run.summary?.question?.stepIndex ?? run.workflowHistory.length - 1,
        ...reply,
      });
      if (answered.status !== 200) throw new Error(`The answer was refused: ${answered.text}`);

      return settled(run.id);
    },
    /** Retries the try that the run's last entry shows, and returns the run once it has parked again or ended. */
    async retry(run, by = admin) {
      const { stepIndex, context } = lastEntry(run);
      const retried = await by.post(`/api/runs/${run.id}/retry`, {
        stepIndex,
        retries: context.retries ?? 0,
      });
      if (retried.status !== 200) throw new Error(`The retry was refused: ${retried.text}`);

      return settled(run.id);
    },
    activity: async (query = '') => (await admin.get(`/api/activity?limit=200&${query}`)).body.items,
    inStore: (sql: string, ...parameters) =>
      serving.core.store.transaction((transaction) => transaction.all(sql, ...parameters)),
    advanceClock(ms: number) {
      clockOffset += ms;
    },
    /** Moves the clock, fires what falls due, and returns the run once it has parked again or ended. */
    async after(ms: number, run) {
      clockOffset += ms;
      await fireDeadlines(serving.core);

      return settled(run.id);
    },
    async restart({ runtime }: { runtime?: boolean } = {}) {
      await stop();
      serving = await launch(port, runtime);
    },
  };
}

export const lastEntry = (run) => run.workflowHistory.at(-1);
export const pathOf = (run) => run.workflowHistory.map((entry) => entry.stepName);
