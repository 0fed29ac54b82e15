import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { findProgram, startThrowawayServer } from './throwaway-server.mjs';

const DEBIAN_FOLDER = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN_FOLDER)
  ? readdirSync(DEBIAN_FOLDER).sort((one, other) => other - one)
  : [];

export const postgresProgram =
  process.env.POSTGRES ||
  findProgram(
    'postgres',
    versions.map((version) => join(DEBIAN_FOLDER, version, 'bin')),
  );

/** Runs one or several statements on a connection of its own, and returns the rows of the last. */
export async function queryPostgres(url, text) {
  const client = new pg.Client(url);
  await client.connect();

  try {
    return [await client.query(text)].flat().at(-1).rows;
  } finally {
    await client.end();
  }
}

/** A throwaway PostgreSQL on loopback: `{ url, stop(), restart() }`. Only a `durable` one syncs its commits. */
export function startPostgres({ durable = false, more = [], env = {} } = {}) {
  if (!postgresProgram) throw new Error('PostgreSQL is not installed.');

  const initdb = join(dirname(realpathSync(postgresProgram)), 'initdb');
  const locale = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8';
  const settings = [
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'max_connections=300',
    ...(durable ? [] : ['fsync=off', 'full_page_writes=off', 'max_wal_size=128MB']),
    ...more,
  ];

  return startThrowawayServer((dir, port) => ({
    initialize: [
      initdb,
      '-D',
      dir,
      '-U',
      'postgres',
      '-A',
      'trust',
      '-E',
      'UTF8',
      `--locale=${locale}`,
      '-N',
    ],
    serve: [
      postgresProgram,
      '-D',
      dir,
      '-p',
      String(port),
      ...settings.flatMap((setting) => ['-c', setting]),
    ],
    env,
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    ping: (url) => queryPostgres(url, 'select 1'),
    stopSignal: 'SIGINT',
  }));
}
