import { type ChildProcess, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** The built command, so these tests need `npm run build`, which `npm test` runs first. */
export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const SHORT_LEASE_MAIN = fileURLToPath(new URL('./short-lease-main.mjs', import.meta.url));

/** Most of these processes end before optimizing their code or collecting garbage in parallel has paid off. */
export const SHORT_LIVED = ['--no-opt', '--single-threaded-gc', '--min-semi-space-size=16'];

export function launch(args: string[], env = {}, main = MAIN) {
  const child = spawn(process.execPath, [...SHORT_LIVED, main, ...args], { env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });

  return { child, output, ended };
}

/** A command in a process of its own, for a test of how that process starts or ends. */
export function countersignAlone(args: string[], { input = '', env = {} } = {}) {
  const { child, ended } = launch(args, env);
  child.stdin.end(input);

  return ended;
}

const RUNNER = fileURLToPath(new URL('./command-runner.mjs', import.meta.url));
const LONG_RUNNING = ['serve', 'runtime', 'demo', 'mcp'];
const idleRunners: ChildProcess[] = [];

/** The built command, in a process that has loaded it already and is kept for the next. */
export async function countersign(args: string[], { input = '', env = {} } = {}) {
  if (LONG_RUNNING.includes(args[0])) return countersignAlone(args, { input, env });

  const runner = idleRunners.pop() ?? fork(RUNNER, { execArgv: SHORT_LIVED });
  const answered = new Promise((resolve, reject) => {
    runner.removeAllListeners('exit').once('message', resolve);
    runner.once('exit', (code) => reject(new Error(`The command's process ended with code ${code}.`)));
  });
  runner.send({ args, input, env: { ...process.env, ...env } });

  const { isReusable, ...result } = await answered;
  if (isReusable) idleRunners.push(runner);
  else runner.kill('SIGKILL');

  return result;
}

/** A long-running command, once its output matches `ready`. */
export async function spawnCountersign(args: string[], ready: RegExp, env = {}, main = MAIN) {
  const { child, output, ended } = launch(args, env, main);
  const match = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => ready.test(output.stdout) && resolve(ready.exec(output.stdout)));
    ended.then(({ stderr }) => reject(new Error(`The command ended early: ${stderr}`)));
  });

  const kill = (signal = 'SIGTERM') => {
    child.kill(signal);

    return ended;
  };

  return { match, output, kill, child, ended };
}

export async function spawnServer(dir: string, extra: string[] = [], env = {}, main = MAIN) {
  const server = await spawnCountersign(
    ['serve', '--dir', dir, '--port', '0', ...extra],
    /on port (\d+)/,
    env,
    main,
  );

  return { ...server, url: `http://localhost:${server.match[1]}` };
}

/** For a test that kills servers on a PostgreSQL store, and would wait six seconds for each lease to end. */
export const spawnWithShortLease = (dir: string) => spawnServer(dir, [], {}, SHORT_LEASE_MAIN);

/** Adds a user to the project, and returns a function that creates their tokens. */
export async function addUserTo(dir: string, email: string, level = 'admin', role = 'admin') {
  const added = await countersign([
    'user',
    'add',
    email,
    '--level',
    level,
    '--role',
    role,
    '--team',
    'operations',
    '--dir',
    dir,
  ]);
  if (added.code !== 0) throw new Error(added.stderr);

  return async (kind: string) =>
    (await countersign(['token', 'create', email, '--for', kind, '--dir', dir])).stdout.trim();
}
