import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { pino } from 'pino';
import { queryPostgres } from '../../support/postgres-server.mjs';
import { clientsOf } from './client.mjs';
import { startReceivers } from './receivers.mjs';

export const DAY_MS = 86_400_000;

export function readJson(folder, file) {
  return JSON.parse(readFileSync(join(folder, file), 'utf8'));
}

/** A temporary copy of the sample project. Without `storeUrl`, its store is SQLite. */
export function copyProject(storeUrl) {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-released-'));
  cpSync(join(import.meta.dirname, 'project'), dir, { recursive: true });
  if (storeUrl) appendFileSync(join(dir, 'countersign.yaml'), `store: ${storeUrl}\n`);

  return dir;
}

/**
 * Serves a copy of the store in `folder` with the `serve` of some release. A PostgreSQL store is loaded into the
 * empty database `storeUrl`. The clock begins `laterMs` after the store was written; when `isPaused`, it stands
 * still there and no runtime takes a run.
 */
export async function openCopy(serve, folder, { storeUrl, laterMs = 0, isPaused = false }) {
  const facts = readJson(folder, 'facts.json');
  const dir = copyProject(storeUrl);
  cpSync(join(folder, 'shop.db'), join(dir, 'shop.db'));
  if (storeUrl) await queryPostgres(storeUrl, readFileSync(join(folder, 'store.sql'), 'utf8'));
  else cpSync(join(folder, 'store.db'), join(dir, '.countersign/store.db'));

  const receivers = await startReceivers();
  const clock = { laterMs };
  const openedAt = Date.now();
  const server = await serve({
    dir,
    port: 0,
    host: '127.0.0.1',
    runtime: !isPaused,
    // An identity belongs to its issuer. That one is gone, and is never called, since nobody signs in anew.
    env: { ...receivers.env, ISSUER_URL: facts.issuer, COUNTERSIGN_SECRET: facts.secret },
    log: pino({ level: 'silent' }),
    timing: { gatherMs: 0 },
    now: () => facts.writtenAt + clock.laterMs + (isPaused ? 0 : Date.now() - openedAt),
  });
  const shop = new Database(join(dir, 'shop.db'));
  const url = () => `http://localhost:${server.port}`;

  async function close() {
    await server.stop();
    await receivers.close();
    shop.close();
    rmSync(dir, { recursive: true });
  }

  return { facts, server, url, shop, clock, receivers, people: clientsOf(url, facts.tokens), close };
}
