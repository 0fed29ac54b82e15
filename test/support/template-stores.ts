import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { inject } from 'vitest';
import { locateStore, openStore } from '../../src/store/open.ts';
import { Signals } from '../../src/store/signals.ts';
import { createPostgresDatabase, queryPostgres } from './postgres.ts';
import { freshDatabaseName, sharedServerUrl } from './programs.ts';

// Migrating costs more than most tests do, so each process migrates one store of each kind and copies it.
let sqliteTemplate: Promise<Buffer> | undefined;
let postgresTemplate: Promise<string> | undefined;

async function migrateSqlite(): Promise<Buffer> {
  const path = join(mkdtempSync(join(inject('scratchFolder'), 'template-')), 'store.db');
  const store = await openStore({ dialect: 'sqlite', path }, () => {});
  await store.close();

  return readFileSync(path);
}

async function migratePostgres(): Promise<string> {
  const { joinReplicas } = await import('../../src/runtime/queues/shared.ts');
  const server = await sharedServerUrl('postgres');
  const name = freshDatabaseName();
  const url = new URL(name, server).href;
  await queryPostgres(server, `create database ${name}`);

  const store = await openStore({ dialect: 'postgres', url }, () => {});
  const jobs = await joinReplicas(url, store, new Signals(), pino({ enabled: false }));
  await jobs.close();
  await store.close();

  return name;
}

/** Gives a project that has no store yet an empty, migrated one in the default place. */
export async function copySqliteStore(dir: string): Promise<void> {
  const { path } = locateStore(dir);
  if (existsSync(path)) return;

  sqliteTemplate ??= migrateSqlite();
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, await sqliteTemplate, { mode: 0o600 });
}

/** The URL of an empty, migrated store. */
export async function createPostgresStore(): Promise<string> {
  postgresTemplate ??= migratePostgres();

  return createPostgresDatabase(await postgresTemplate);
}
