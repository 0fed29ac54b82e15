import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject } from 'vitest';
import { createMariadbDatabase, queryMariadb } from './mariadb.ts';
import { createPostgresDatabase, queryPostgres } from './postgres.ts';

/** The Chinook sample database is not part of this repository. Tests that read it are skipped where it is absent. */
const FOLDER = fileURLToPath(new URL('../../../shared/data/chinook', import.meta.url));

export const hasChinook: boolean = existsSync(FOLDER);

/** The URL of a fresh copy. Names are `invoice_line` on PostgreSQL and `InvoiceLine` on the other two. */
export async function copyChinook(dialect: 'sqlite' | 'postgres' | 'mysql'): Promise<string> {
  if (dialect === 'sqlite') {
    const path = join(mkdtempSync(join(inject('scratchFolder'), 'chinook-')), 'chinook.db');
    writeFileSync(path, readFileSync(join(FOLDER, 'Chinook_Sqlite_AutoIncrementPKs.sqlite')));

    return `sqlite:${path}`;
  }

  if (dialect === 'postgres') {
    const url = await createPostgresDatabase();
    await queryPostgres(url, fromFirstTable('Chinook_PostgreSql_SerialPKs.sql'));

    return url;
  }

  const url = await createMariadbDatabase();
  await queryMariadb(url, fromFirstTable('Chinook_MySql_AutoIncrementPKs.sql'));

  return url;
}

/** Each script begins by dropping and creating a database with a fixed name. */
function fromFirstTable(file: string): string {
  const script = readFileSync(join(FOLDER, file), 'utf8');

  return script.slice(script.indexOf('CREATE TABLE')).trim();
}
