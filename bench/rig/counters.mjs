// Statements and commits, counted outside the product's code so that any build can be measured.
import { fileURLToPath } from 'node:url';
import { queryPostgres } from '../../test/support/postgres-server.mjs';

export const sqliteCounter = {
  nodeOptions: ['--require', fileURLToPath(new URL('count-sqlite.cjs', import.meta.url))],
  async read(server) {
    const line = server.nextOutput(/\{.*\}/);
    server.signal('SIGUSR2');

    return JSON.parse(await line);
  },
};

/** Restarts the server with pg_stat_statements, which would have slowed the timed rounds. */
export async function postgresCounter(postgres) {
  await queryPostgres(postgres.url, "alter system set shared_preload_libraries = 'pg_stat_statements'");
  await postgres.restart();
  await queryPostgres(postgres.url, 'create extension pg_stat_statements');

  return {
    nodeOptions: [],
    /** A transaction takes an id only to write or to notify, and one that only notifies never waits for the disk. */
    async read() {
      const [{ statements, commits }] = await queryPostgres(
        postgres.url,
        `select coalesce(sum(calls), 0) as statements, txid_snapshot_xmax(txid_current_snapshot())
           - coalesce(sum(calls) filter (where query ilike 'select pg_notify(%'), 0) as commits
         from pg_stat_statements where dbid <> (select oid from pg_database where datname = current_database())`,
      );

      return { statements: Number(statements), commits: Number(commits) };
    },
  };
}
