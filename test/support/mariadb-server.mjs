import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { findProgram, startThrowawayServer } from './throwaway-server.mjs';

/** With `MYSQLD` set to the path of MySQL's own server, that takes MariaDB's place. */
export const isMysql = Boolean(process.env.MYSQLD);
export const mariadbProgram = process.env.MYSQLD || findProgram('mariadbd', ['/usr/sbin']);

/** Runs one or several statements on a connection of its own. */
export async function queryMariadb(url, text) {
  const connection = await createConnection({ uri: url, multipleStatements: true, charset: 'utf8mb4' });

  try {
    return (await connection.query(text))[0];
  } finally {
    await connection.end();
  }
}

function mariadbCommands(options, durable) {
  const all = [...options, '--innodb-log-file-size=16M', ...(durable ? [] : ['--debug-no-sync'])];

  return {
    initialize: [
      findProgram('mariadb-install-db'),
      ...all,
      '--auth-root-authentication-method=normal',
      '--skip-test-db',
    ],
    serve: [mariadbProgram, ...all],
  };
}

function mysqlCommands(options) {
  return {
    initialize: [mariadbProgram, ...options, '--initialize-insecure'],
    serve: [mariadbProgram, ...options, '--mysqlx=off', '--skip-log-bin'],
  };
}

/** A throwaway MariaDB on loopback: `{ url, stop(), restart() }`. Only a `durable` one syncs its commits. */
export function startMariadb({ durable = false, more = [], env = {} } = {}) {
  if (!mariadbProgram) throw new Error('MariaDB is not installed.');

  return startThrowawayServer((dir, port) => {
    const options = [
      '--no-defaults',
      `--datadir=${join(dir, 'data')}`,
      // A server that starts deletes every temporary table in this folder, so no two may share one.
      `--tmpdir=${dir}`,
      ...(durable ? [] : ['--innodb-flush-log-at-trx-commit=0']),
    ];
    const { initialize, serve } = isMysql ? mysqlCommands(options) : mariadbCommands(options, durable);

    return {
      initialize,
      serve: [
        ...serve,
        '--bind-address=127.0.0.1',
        `--port=${port}`,
        `--socket=${join(dir, 'socket')}`,
        '--character-set-server=utf8mb4',
        ...more,
      ],
      env,
      url: `mysql://root@127.0.0.1:${port}/mysql`,
      ping: (url) => queryMariadb(url, 'select 1'),
      stopSignal: 'SIGTERM',
    };
  });
}
