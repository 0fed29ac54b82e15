import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startMariadb } from '../support/mariadb.ts';
import { startPostgres } from '../support/postgres.ts';
import { createDatabase, type Engine, execute } from './databases.ts';

/** An empty database on a server of its own that keeps the time of Paris and speaks German. */
export async function startAbroad(engine: Engine): Promise<{ url: string; stop(): Promise<void> }> {
  if (engine === 'sqlite') return { url: await createDatabase(engine, ''), stop: async () => undefined };

  const server = await (engine === 'postgres' ? startGermanPostgres() : startGermanMariadb());
  await execute(server.url, 'create database abroad');

  return { url: new URL('abroad', server.url).href, stop: server.stop };
}

function startGermanMariadb() {
  return startMariadb({
    more: ['--lc-time-names=de_DE', '--lc-messages=de_DE'],
    env: { TZ: 'Europe/Paris' },
  });
}

/** The locale is compiled into a folder, so the machine's own stay as they are. */
async function startGermanPostgres() {
  const locales = mkdtempSync(join(tmpdir(), 'countersign-locales-'));
  chmodSync(locales, 0o755);
  execFileSync('localedef', ['-i', 'de_DE', '-f', 'UTF-8', join(locales, 'de_DE.UTF-8')]);

  const server = await startPostgres({
    more: [
      ...['monetary', 'numeric', 'time', 'messages'].map((category) => `lc_${category}=de_DE.UTF-8`),
      'timezone=Europe/Paris',
      'datestyle=German',
      'extra_float_digits=0',
      'bytea_output=escape',
    ],
    env: { LOCPATH: locales },
  });

  return { url: server.url, stop: () => server.stop().then(() => rmSync(locales, { recursive: true })) };
}
