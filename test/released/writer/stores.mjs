import { execFileSync } from 'node:child_process';
import { realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';
import { postgresProgram, queryPostgres, startPostgres } from '../../support/postgres-server.mjs';

// What differs between the two kinds of store. `blockWrites` gives the function to call once the server is dead.

export function sqliteStore() {
  const open = (dir) => new Database(join(dir, '.countersign/store.db'));

  return {
    suffix: '',
    createDatabase: () => undefined,
    blockWrites(dir) {
      const store = open(dir).exec('begin immediate');

      return () => store.close();
    },
    save(dir, target) {
      // Most tables hold a few rows, so small pages make a much smaller file.
      const store = open(dir).exec('pragma page_size = 1024');
      store.prepare('vacuum into ?').run(join(target, 'store.db'));
      store.close();
    },
    stop() {},
  };
}

export async function postgresStore() {
  const { url, stop } = await startPostgres();
  let databases = 0;

  return {
    suffix: '-postgres',
    url,
    stop,
    async createDatabase() {
      const name = `copy${++databases}`;
      await queryPostgres(url, `create database ${name}`);

      return new URL(name, url).href;
    },
    async blockWrites() {
      const client = new pg.Client(url);
      await client.connect();
      await client.query('begin; lock table countersign.runs in exclusive mode');

      return async () => {
        // A statement that the dead server had sent would otherwise still commit.
        await client.query(`select pg_terminate_backend(pid, 5000) from pg_stat_activity
          where datname = current_database() and pid <> pg_backend_pid()`);
        await client.end();
      };
    },
    save(_dir, target) {
      const dump = execFileSync(
        join(dirname(realpathSync(postgresProgram)), 'pg_dump'),
        ['--inserts', '--rows-per-insert=100', '--no-owner', '--no-privileges', url],
        { encoding: 'utf8' },
      );
      // Commands of psql, and a setting that servers before 17 lack, would stop a plain client.
      const plain = dump.replace(/^(\\|--|SET transaction_timeout).*\n/gm, '').replace(/\n{3,}/g, '\n\n');
      writeFileSync(join(target, 'store.sql'), `${plain.trim()}\n`);
    },
  };
}
