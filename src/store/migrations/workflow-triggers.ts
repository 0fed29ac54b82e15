import type { Migration } from './migration.ts';

const RELEASED_COLUMNS = ['manual', 'webhook', 'mcp'];

export const workflowTriggers: Migration = {
  name: 'workflow-triggers',
  statements: () => [
    `create table workflow_triggers (
      workflow_id text not null references workflows (id),
      type text not null,
      is_on integer not null,
      options text,
      primary key (workflow_id, type)
    )`,
    ...RELEASED_COLUMNS.flatMap((type) => [
      `insert into workflow_triggers (workflow_id, type, is_on) select id, '${type}', ${type} from workflows`,
      `alter table workflows drop column ${type}`,
    ]),
  ],
};
