import type { Migration } from './migration.ts';

export const events: Migration = {
  name: 'events',
  statements: ({ serialKey }) => [
    `create table events (
      id ${serialKey},
      digest text not null,
      team text not null,
      user_id bigint not null,
      idempotency_key text,
      received_at bigint not null,
      data text not null
    )`,
    'create index events_by_digest on events (digest, id)',
    'create unique index events_by_key on events (user_id, idempotency_key) where idempotency_key is not null',
  ],
};
