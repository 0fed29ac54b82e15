import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { findProgram, startThrowawayServer } from './throwaway-server.mjs';

export const mariadbProgram = findProgram('mariadbd', ['/usr/sbin']);

/** Runs one or several statements on a connection of its own. */
export async function queryMariadb(url, text) {
  const connection = await createConnection({ uri: url, multipleStatements: true, charset: 'utf8mb4' });

  try {
    return (await connection.query(text))[0];
  } finally {
    await connection.end();
  }
}

/** A throwaway MariaDB on loopback: `{ url, stop(), restart() }`. Only a `durable` one syncs its commits. */
export function startMariadb({ durable = false } = {}) {
  const installer = findProgram('mariadb-install-db');
  if (!mariadbProgram || !installer) throw new Error('MariaDB is not installed.');

  return startThrowawayServer((dir, port) => {
    const options = [
      '--no-defaults',
      `--datadir=${join(dir, 'data')}`,
      '--innodb-log-file-size=16M',
      ...(durable ? [] : ['--innodb-flush-log-at-trx-commit=0', '--debug-no-sync']),
    ];

    return {
      initialize: [installer, ...options, '--auth-root-authentication-method=normal', '--skip-test-db'],
      serve: [
        mariadbProgram,
        ...options,
        '--bind-address=127.0.0.1',
        `--port=${port}`,
        `--socket=${join(dir, 'socket')}`,
        '--character-set-server=utf8mb4',
      ],
      url: `mysql://root@127.0.0.1:${port}/mysql`,
      ping: (url) => queryMariadb(url, 'select 1'),
      stopSignal: 'SIGTERM',
    };
  });
}
