import type { Migration } from './migration.ts';

export const connectors: Migration = {
  name: 'connectors',
  statements: ({ bytes }) => [
    `create table connector_credentials (
      user_id bigint not null references users (id),
      connector text not null,
      sealed ${bytes} not null,
      primary key (user_id, connector)
    )`,
  ],
};
