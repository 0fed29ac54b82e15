import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

const NOBODY = 65534;
const START_TIMEOUT_MS = 45_000;

/** Database servers refuse to run as root. */
const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export function findProgram(name, moreFolders = []) {
  const folders = [...moreFolders, ...(process.env.PATH ?? '').split(delimiter)];

  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** PostgreSQL takes a private key only if nobody but its own account can read it. */
export function giveToServers(path) {
  if (account.uid) chownSync(path, account.uid, account.gid);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');

  return port;
}

async function launch({ serve, env, url, ping, stopSignal }, dir) {
  const child = spawn(serve[0], serve.slice(1), {
    ...account,
    cwd: dir,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const deadline = Date.now() + START_TIMEOUT_MS;
  const halt = () => child.kill(stopSignal);
  let log = '';

  child.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  process.once('exit', halt);

  async function stop() {
    process.off('exit', halt);
    halt();
    await exited;
  }

  while (child.exitCode === null && Date.now() < deadline) {
    try {
      await ping(url);

      return stop;
    } catch {
      await setTimeout(50);
    }
  }

  await stop();
  throw new Error(`${serve[0]} did not start:\n${log}`);
}

/** `plan(dir, port)` gives the commands `initialize` and `serve`, the `url`, a `ping` and a `stopSignal`. */
export async function startThrowawayServer(plan) {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-server-'));
  const remove = () => rmSync(dir, { recursive: true, force: true });
  giveToServers(dir);

  const server = plan(dir, await freePort());
  let halt;

  try {
    await promisify(execFile)(server.initialize[0], server.initialize.slice(1), { ...account, cwd: dir });
    halt = await launch(server, dir);
  } catch (error) {
    remove();
    throw error;
  }

  return {
    url: server.url,
    /** `whileDown` runs between the stop and the start. */
    async restart(whileDown) {
      await halt();
      try {
        await whileDown?.();
      } finally {
        halt = await launch(server, dir);
      }
    },
    async stop() {
      await halt();
      remove();
    },
  };
}
