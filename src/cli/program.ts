import { Command } from 'commander';
import { VERSION } from '../package.ts';
import type { Timing } from '../timing.ts';
import { addAuditCommands } from './audit.ts';
import { addBackupCommand } from './backup.ts';
import { addDoctorCommand } from './doctor.ts';
import { addMcpCommand } from './mcp.ts';
import { addProjectCommands } from './project.ts';
import { addRenameCommand } from './rename.ts';
import { addRunCommands } from './runs.ts';
import { addServeCommands } from './serve.ts';
import { addStoreCommands } from './store.ts';
import { addTokenCommands } from './token.ts';
import { addUserCommands } from './user.ts';
import { addWorkflowCommands } from './workflow.ts';

export function createProgram(timing?: Partial<Timing>): Command {
  const program = new Command('countersign')
    .description('Back-office workflows for AI assistants, people and webhooks, on your own SQL database')
    .version(VERSION);

  addProjectCommands(program);
  addServeCommands(program, timing);
  addUserCommands(program);
  addRenameCommand(program);
  addTokenCommands(program);
  addWorkflowCommands(program);
  addRunCommands(program);
  addAuditCommands(program);
  addBackupCommand(program);
  addStoreCommands(program);
  addMcpCommand(program);
  addDoctorCommand(program);

  return program;
}
