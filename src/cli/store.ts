import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Command } from 'commander';
import { loadProject } from '../config/project.ts';
import { CountersignError } from '../errors.ts';
import { moveStore } from '../store/move.ts';
import { locateStore } from '../store/open.ts';
import { command, type DirOption } from './command.ts';

async function move(options: DirOption & { to: string }): Promise<void> {
  // Not an argument parser: commander would quote the URL, and with it the password.
  if (!/^postgres(ql)?:\/\//i.test(options.to))
    throw new CountersignError('invalid_input', '--to must be a postgres://… URL.');

  const { dir, settings } = loadProject(options.dir);
  const source = locateStore(dir, settings.store);
  if (source.dialect === 'postgres') {
    throw new CountersignError(
      'invalid_input',
      'The settings already name a PostgreSQL store. To move a SQLite store, change "store" only after the move.',
    );
  }
  if (!existsSync(source.path)) throw new CountersignError('not_found', 'This project has no store yet.');

  const { rows, tables } = await moveStore(source.path, options.to);

  console.log(`Copied and verified ${rows} rows in ${tables} tables.
Before you start a server, set "store" in countersign.yaml to the new URL, and keep the same secret key.
Then put ${relative(dir, source.path)} away: a server on it would go on with the same runs a second time.`);
}

export function addStoreCommands(program: Command): void {
  const store = program.command('store').description("move Countersign's own database");

  command(store, 'move', 'copy the stopped SQLite store into an empty PostgreSQL one, and verify the copy')
    .requiredOption('--to <url>', 'the PostgreSQL database, as postgres://…')
    .action(move);
}
