#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../version.ts';
import { addProjectCommands } from './project.ts';
import { addServeCommands } from './serve.ts';
import { addTokenCommands } from './token.ts';
import { addUserCommands } from './user.ts';

const program = new Command('countersign')
  .description('Back-office workflows for AI assistants, people and webhooks, on your own SQL database')
  .version(VERSION);

addProjectCommands(program);
addServeCommands(program);
addUserCommands(program);
addTokenCommands(program);

/** Whoever runs a command is the operator, and is told the cause that a caller would not be. */
function explain(error: unknown): string {
  const { message, cause, code } = error as NodeJS.ErrnoException;

  return cause instanceof Error ? `${message} (${explain(cause)})` : message || String(code);
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(explain(error));
  process.exitCode = 1;
}
