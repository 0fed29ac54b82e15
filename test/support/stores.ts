import { describe } from 'vitest';
import { hasPostgres } from './postgres.ts';
import { type ProjectOptions, startServer } from './server.ts';
import { createPostgresStore } from './template-stores.ts';

/** Declares the same tests for a server on each kind of store. */
export function onEachStore(declare: (start: typeof startServer, dialect: string) => void) {
  describe('on a SQLite store', () => declare(startServer, 'sqlite'));

  describe.skipIf(!hasPostgres)('on a PostgreSQL store', () =>
    declare(
      async (options: ProjectOptions = {}) =>
        startServer({ ...options, settings: { store: await createPostgresStore(), ...options.settings } }),
      'postgres',
    ),
  );
}

const BREAKAGE = {
  sqlite: (how) => [
    `create trigger broken before insert on activity begin select raise(${how === 'rejects' ? "abort, 'log at db.internal:5432 is full'" : 'ignore'}); end`,
  ],
  postgres: (how) => [
    `create function broken() returns trigger language plpgsql as $$ begin
       ${how === 'rejects' ? "raise 'log at db.internal:5432 is full'" : 'return null'}; end $$`,
    'create trigger broken before insert on activity for each row execute function broken()',
  ],
};

/** Makes the activity log reject new entries, or drop them silently. Returns the function that mends it. */
export async function breakLog(server, how: 'rejects' | 'drops') {
  const { dialect } = server.core.store;
  for (const statement of BREAKAGE[dialect](how)) await server.inStore(statement);

  return () => server.inStore(`drop trigger broken${dialect === 'postgres' ? ' on activity' : ''}`);
}
