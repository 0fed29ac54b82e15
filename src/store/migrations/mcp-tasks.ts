import type { Migration } from './migration.ts';

export const mcpTasks: Migration = {
  name: 'mcp-tasks',
  statements: () => [
    'create table mcp_tasks (id text primary key, run_id bigint not null, ending text)',
    'create index mcp_tasks_by_run on mcp_tasks (run_id)',
  ],
};
