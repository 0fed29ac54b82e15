import type { Migration } from './migration.ts';

export const oauth: Migration = {
  name: 'oauth',
  statements: () => [
    `create table oauth_artifacts (
      model text not null,
      hash text not null,
      payload text not null,
      token_id bigint references tokens (id),
      expires_at bigint not null,
      consumed_at bigint,
      primary key (model, hash)
    )`,
    'create index oauth_artifacts_by_expiry on oauth_artifacts (expires_at)',
  ],
};
