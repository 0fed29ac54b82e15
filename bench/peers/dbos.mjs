import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { send } from '../rig/calls.mjs';

const PACKAGES = ['@dbos-inc/dbos-sdk@4.24', '@dbos-inc/postgres-datasource@4.24', 'fastify@5', 'postgres@3'];

/** Installs the peer in `dir`, which is outside the project. It needs a PostgreSQL store. */
export function installDbos(dir, settings) {
  const main = join(dir, 'server.mjs');

  writeFileSync(join(dir, 'package.json'), '{}');
  writeFileSync(join(dir, 'settings.json'), JSON.stringify(settings));
  copyFileSync(new URL('dbos-server.mjs', import.meta.url), main);
  execFileSync('npm', ['install', '--loglevel=error', '--no-audit', ...PACKAGES], {
    cwd: dir,
    stdio: ['ignore', 'ignore', 'inherit'],
  });

  return { main, trigger: (port, id) => send(port, '', 'POST', `/runs/${id}`) };
}
