import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'better-sqlite3';
import type { Command } from 'commander';
import { loadProject } from '../config/project.ts';
import { CountersignError } from '../errors.ts';
import { locateStore } from '../store/open.ts';
import { BACKUP_VERSION } from '../store/restored.ts';
import { command, type DirOption } from './command.ts';

function markAsBackup(path: string): void {
  const copy = new Database(path);

  try {
    copy.pragma(`user_version = ${BACKUP_VERSION}`);
  } finally {
    copy.close();
  }
}

function backUp(file: string, options: DirOption): void {
  const { dir, settings } = loadProject(options.dir);
  const location = locateStore(dir, settings.store);
  if (location.dialect === 'postgres') {
    throw new CountersignError(
      'invalid_input',
      'Back up a PostgreSQL store with pg_dump --schema=countersign.',
    );
  }
  if (!existsSync(location.path)) throw new CountersignError('not_found', 'This project has no store yet.');
  if (existsSync(file)) throw new CountersignError('conflict', `${file} exists already. Choose a new name.`);
  if (!existsSync(dirname(file)))
    throw new CountersignError('not_found', `There is no folder ${dirname(file)}.`);

  const store = new Database(location.path, { readonly: true });
  const unfinished = resolve(`${file}.${process.pid}.part`);

  try {
    process.umask(0o077);
    store.prepare('vacuum into ?').run(unfinished);
    markAsBackup(unfinished);
    renameSync(unfinished, file);
  } finally {
    store.close();
    rmSync(unfinished, { force: true });
  }

  console.log(`Wrote ${file}. Keep the secret key too: the log's seal and the webhook URLs depend on it.`);
}

export function addBackupCommand(program: Command): void {
  command(
    program,
    'backup <file>',
    'write a consistent copy of the SQLite store, also while it is being served',
  ).action(backUp);
}
