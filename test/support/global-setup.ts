import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { startMariadb } from './mariadb-server.mjs';
import { startPostgres } from './postgres-server.mjs';

interface DatabaseServer {
  url: string;
  stop(): Promise<void>;
}

const MEMORY_FOLDER = '/dev/shm';
const BYTES_NEEDED = 2 * 2 ** 30;

/** In memory where there is room, since a commit then waits for no disk. */
function makeScratchFolder(): string {
  const space = existsSync(MEMORY_FOLDER) && statfsSync(MEMORY_FOLDER);
  const hasRoom = space && space.bavail * space.bsize >= BYTES_NEEDED;
  const folder = mkdtempSync(join(hasRoom ? MEMORY_FOLDER : tmpdir(), 'countersign-test-'));
  // It stands in for /tmp, also for database servers that run under another account.
  chmodSync(folder, 0o1777);

  return folder;
}

/** Starts each database server once, when a test first asks for it, so a run that needs none pays nothing. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const started = new Map<string, Promise<DatabaseServer>>();

  const starter = createServer(async ({ url: path = '' }, response) => {
    try {
      const server = started.get(path) ?? (path === '/mariadb' ? startMariadb() : startPostgres());
      started.set(path, server);
      response.end((await server).url);
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });

  await once(starter.listen(0, '127.0.0.1'), 'listening');
  project.provide('serverStarter', `http://127.0.0.1:${(starter.address() as AddressInfo).port}`);

  const scratchFolder = makeScratchFolder();
  process.env.TMPDIR = scratchFolder;
  project.provide('scratchFolder', scratchFolder);

  return async () => {
    starter.close().closeAllConnections();
    await Promise.allSettled([...started.values()].map(async (server) => (await server).stop()));
    rmSync(scratchFolder, { recursive: true, force: true });
  };
}
