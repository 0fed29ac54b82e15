import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { CountersignError } from '../errors.ts';
import { migrate } from './migrate.ts';
import type { ProjectFacts } from './migrations/migration.ts';
import { skipIdsIfRestored } from './restored.ts';
import type { Store } from './sql.ts';
import { openSqliteStore } from './sqlite.ts';

export type StoreLocation = { dialect: 'sqlite'; path: string } | { dialect: 'postgres'; url: string };

export function locateStore(dir: string, setting = 'sqlite:.countersign/store.db'): StoreLocation {
  if (/^postgres(ql)?:\/\//i.test(setting)) return { dialect: 'postgres', url: setting };
  if (/^(?!sqlite)\w+:\/\//i.test(setting)) {
    throw new CountersignError(
      'invalid_input',
      'The store must be postgres://… or the path of a SQLite file.',
    );
  }

  return { dialect: 'sqlite', path: resolve(dir, setting.replace(/^sqlite:/i, '')) };
}

/** Leaves the store's tables as they are. */
export async function connect(
  location: StoreLocation,
  onLost: (error: Error) => void,
  options?: { isForMigration: boolean },
): Promise<Store> {
  if (location.dialect === 'postgres') {
    return (await import('./postgres.ts')).openPostgresStore(location.url, onLost);
  }
  mkdirSync(dirname(location.path), { recursive: true, mode: 0o700 });

  return openSqliteStore(location.path, options);
}

export async function openStore(
  location: StoreLocation,
  onLost: (error: Error) => void,
  project?: ProjectFacts,
): Promise<Store> {
  try {
    const migrating = await connect(location, onLost, { isForMigration: true });
    await migrate(migrating, project)
      .then(() => skipIdsIfRestored(migrating))
      .finally(() => migrating.close());

    return await connect(location, onLost);
  } catch (cause) {
    if (cause instanceof CountersignError) throw cause;
    throw new CountersignError('unavailable', 'The store could not be opened.', { cause });
  }
}

/** The operating system drops the lock with the process, so a crash leaves nothing to clean up. */
export function lockForOneServer(
  storePath: string,
  refusal = 'Another Countersign server is using this SQLite store. Stop it, or set `store: postgres://…` to run several.',
): () => void {
  const lock = new Database(`${storePath}.lock`, { timeout: 0 });

  try {
    lock.exec('begin exclusive');
  } catch (error) {
    lock.close();
    if (!(error instanceof Database.SqliteError) || error.code !== 'SQLITE_BUSY') throw error;
    throw new CountersignError('conflict', refusal);
  }

  return () => lock.close();
}
