import type { Migration } from './migration.ts';

export const workflows: Migration = {
  name: 'workflows',
  statements: () => [
    `create table workflows (
      id text primary key,
      file text,
      file_triggers text,
      name text not null,
      version integer,
      draft text,
      revision integer not null default 0,
      manual integer not null default 1,
      webhook integer not null default 0,
      mcp integer not null default 0,
      fallback_inbox text,
      hidden integer,
      webhook_nonce text not null,
      archived_at bigint,
      created_at bigint not null
    )`,
    `create table workflow_versions (
      workflow_id text not null references workflows (id),
      version integer not null,
      definition text not null,
      pins text not null,
      written_by text not null,
      published_by bigint,
      created_at bigint not null,
      primary key (workflow_id, version)
    )`,
  ],
};
