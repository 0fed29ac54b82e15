import { postgresProgram, queryPostgres } from './postgres-server.mjs';
import { freshDatabaseName, requireProgram, sharedServerUrl } from './programs.ts';

export { queryPostgres, startPostgres } from './postgres-server.mjs';

export const hasPostgres: boolean = requireProgram('PostgreSQL', postgresProgram);

/** The URL of a fresh, empty database. It goes with the server when the test run ends. */
export async function createPostgresDatabase(): Promise<string> {
  const server = await sharedServerUrl('postgres');
  const name = freshDatabaseName();
  await queryPostgres(server, `create database ${name}`);

  return new URL(name, server).href;
}
