import { mariadbProgram, queryMariadb } from './mariadb-server.mjs';
import { freshDatabaseName, requireProgram, sharedServerUrl } from './programs.ts';

export { isMysql, queryMariadb, startMariadb } from './mariadb-server.mjs';

export const hasMariadb: boolean = requireProgram('MariaDB', mariadbProgram);

/** The URL of a fresh, empty database. It goes with the server when the test run ends. */
export async function createMariadbDatabase(): Promise<string> {
  const server = await sharedServerUrl('mariadb');
  const name = freshDatabaseName();
  await queryMariadb(server, `create database ${name}`);

  return new URL(name, server).href;
}
