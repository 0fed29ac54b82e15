import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { queryPostgres } from './postgres.ts';
import { requireProgram } from './programs.ts';
import { findProgram, startThrowawayServer } from './throwaway-server.mjs';

const program = findProgram('pgbouncer', ['/usr/sbin']);

export const hasPgbouncer: boolean = requireProgram('PgBouncer', program);

/** A throwaway PgBouncer on loopback, in front of one database. */
export function startPgbouncer(databaseUrl: string, settings: string[]) {
  const { port: serverPort, pathname } = new URL(databaseUrl);

  return startThrowawayServer((dir, port) => {
    const file = join(dir, 'pgbouncer.ini');
    const lines = [
      '[databases]',
      `pooled = host=127.0.0.1 port=${serverPort} dbname=${pathname.slice(1)} user=postgres`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = any',
      ...settings,
    ];
    writeFileSync(file, lines.join('\n'));

    return {
      initialize: [program, '--version'],
      serve: [program, file],
      url: `postgres://postgres@127.0.0.1:${port}/pooled`,
      ping: (url) => queryPostgres(url, 'select 1'),
      stopSignal: 'SIGTERM',
    };
  });
}
