import { hash } from 'node:crypto';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { queryMariadb, startMariadb } from '../../test/support/mariadb-server.mjs';
import { startPostgres } from '../../test/support/postgres-server.mjs';
import { createDatabase } from '../company.mjs';

/** Each gives the settings, and `query` on one connection with prepared statements and durable commits. */
export const ENGINES = {
  async sqlite(dir) {
    const path = join(dir, 'company.db');
    const database = new Database(path);
    const statements = new Map();
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = FULL');

    function query(text, values = []) {
      if (!statements.has(text)) statements.set(text, database.prepare(text.replace(' for update', '')));
      const statement = statements.get(text);

      return statement.reader ? statement.all(values) : statement.run(values);
    }

    return { settings: { database: `sqlite:${path}` }, query, stop: () => database.close() };
  },
  async postgres() {
    const server = await startPostgres({ durable: true });
    const settings = { database: await createDatabase(server), store: await createDatabase(server) };
    const client = new pg.Client(settings.database);
    await client.connect();

    return {
      settings,
      query: (text, values) =>
        client.query({ name: hash('md5', text), text: text.replace('?', '$1'), values }),
      stop: () => client.end().then(server.stop),
    };
  },
  async mariadb() {
    const server = await startMariadb();
    await queryMariadb(server.url, 'create database company');
    const database = new URL('company', server.url).href;
    const connection = await mysql.createConnection(database);

    return {
      settings: { database },
      query: (text, values) => (values ? connection.execute(text, values) : connection.query(text)),
      stop: () => connection.end().then(server.stop),
    };
  },
};
