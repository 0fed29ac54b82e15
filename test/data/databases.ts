import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, inject } from 'vitest';
import type { Write, Written } from '../../src/data/change-set.ts';
import { type DatabaseOptions, openDatabase } from '../../src/data/open.ts';
import type { CompanyDatabase, Grants, Hooks, Page, Records } from '../../src/data/records.ts';
import { type Edits, editsThrough } from '../../src/effects/edits.ts';
import { createMariadbDatabase, hasMariadb, queryMariadb } from '../support/mariadb.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';

export type Engine = 'sqlite' | 'postgres' | 'mysql';

export const EVERYTHING: Grants = { can: () => true, scope: () => undefined };

export type GuardedUpdate = Omit<Extract<Write, { kind: 'update' }>, 'kind'> & { receipt?: string };

/** The data tools' edits, with no log. */
export function edit(records: Records, announce?: Hooks['announce']): Edits {
  return editsThrough((write) => records.apply({ writes: [write] }, { announce }) as Promise<Written>);
}

export async function applyUpdate(records: Records, { receipt, ...update }: GuardedUpdate): Promise<string> {
  const applied = await records.apply({ writes: [{ kind: 'update', ...update }], receipt });
  if (applied.kind === 'stale') return 'changed';

  return applied.isReplay ? 'already-written' : 'written';
}

const INSTALLED: Record<Engine, boolean> = { sqlite: true, postgres: hasPostgres, mysql: hasMariadb };

/** What the tests' SQL writes as `$name`. */
const TYPES: Record<Engine, Record<string, string>> = {
  sqlite: { serial: 'integer primary key', datetime: 'datetime', binary: 'blob' },
  postgres: { serial: 'serial primary key', datetime: 'timestamp', binary: 'bytea' },
  mysql: { serial: 'integer auto_increment primary key', datetime: 'datetime(6)', binary: 'blob' },
};

const opened: CompanyDatabase[] = [];

export const closeOpened = () => Promise.all(opened.splice(0).map((database) => database.close()));

export function onEachEngine(suite: (engine: Engine) => void): void {
  for (const engine of ['sqlite', 'postgres', 'mysql'] as const) {
    describe.skipIf(!INSTALLED[engine])(engine, () => suite(engine));
  }
}

export async function execute(url: string, script: string): Promise<void> {
  const engine = url.slice(0, url.indexOf(':')) as Engine;
  const text = script
    .replace(/\$(serial|datetime|binary)/g, (_match, name) => TYPES[engine][name] ?? '')
    .trim();

  if (engine === 'postgres') await queryPostgres(url, text);
  if (engine === 'mysql')
    await queryMariadb(url, `set sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'; ${text}`);
  if (engine === 'sqlite') new Sqlite(url.slice('sqlite:'.length)).exec(text).close();
}

/** Past Countersign, on a connection of its own. */
export async function selectFrom(url: string, text: string) {
  if (url.startsWith('postgres')) return queryPostgres(url, `set extra_float_digits = 3; ${text}`);
  if (url.startsWith('mysql')) return queryMariadb(url, text);

  const database = new Sqlite(url.slice('sqlite:'.length));
  const rows = database.prepare(text).all();
  database.close();

  return rows;
}

export async function createDatabase(engine: Engine, script: string): Promise<string> {
  const url = await {
    sqlite: () => `sqlite:${join(mkdtempSync(join(inject('scratchFolder'), 'data-')), 'company.db')}`,
    postgres: createPostgresDatabase,
    mysql: createMariadbDatabase,
  }[engine]();
  await execute(url, script);

  return url;
}

/** Closed when the test file ends. */
export async function open(url: string, options: Partial<DatabaseOptions> = {}): Promise<CompanyDatabase> {
  const defaults = { dir: '.', hiddenFields: {}, receipts: false, querySeconds: 10, warn: () => undefined };
  const database = await openDatabase({ url, ...defaults, ...options });
  opened.push(database);

  return database;
}

export function idsOf(page: Page): string[] {
  return page.records.map((record) => record.id);
}
