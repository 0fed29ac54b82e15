import { postgresProgram, queryPostgres } from './postgres-server.mjs';
import { freshDatabaseName, requireProgram, sharedServerUrl } from './programs.ts';

export { queryPostgres, startPostgres } from './postgres-server.mjs';

export const hasPostgres: boolean = requireProgram('PostgreSQL', postgresProgram);

const created: string[] = [];

/** The URL of a fresh database, empty unless it copies a template. It is dropped when the test file ends. */
export async function createPostgresDatabase(template = 'template1'): Promise<string> {
  const server = await sharedServerUrl('postgres');
  const name = freshDatabaseName();
  await queryPostgres(server, `create database ${name} template ${template}`);
  created.push(name);

  return new URL(name, server).href;
}

export async function dropPostgresDatabases(): Promise<void> {
  for (const name of created.splice(0))
    await queryPostgres(await sharedServerUrl('postgres'), `drop database if exists ${name} with (force)`);
}
