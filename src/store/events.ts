import { lock } from './migrate.ts';
import { anyOf, isAmong, jsonTexts, placeholders, type Sql, type Transaction, where } from './sql.ts';
import { type Membership, otherTeamsColumn } from './users.ts';

/** It has the teams of its sender. */
export interface NewEvent extends Membership {
  /** Of its name and key. */
  digest: string;
  userId: number;
  idempotencyKey: string | null;
  /** JSON. */
  data: string;
  receivedAt: number;
}

export interface EventFilter {
  digest: string;
  since: number;
  teams?: string[];
  ids?: number[];
  afterId?: number;
}

export type StoredEvent = Pick<NewEvent, 'data' | 'idempotencyKey'> & { id: number };

/** Whoever adds an event and whoever stops looking for it take turns, so that neither misses the other. */
export function lockEvent(transaction: Transaction, digest: string): Promise<void> {
  return lock(transaction, `event:${digest}`);
}

/** False if the sender has used its idempotency key before. */
export async function insertEventIfNew(sql: Transaction, event: NewEvent): Promise<boolean> {
  const { digest, team, userId, idempotencyKey, data, receivedAt } = event;
  const rows = await sql.all(
    `insert into events (digest, team, other_teams, user_id, idempotency_key, received_at, data)
     values (?, ?, ?, ?, ?, ?, ?) on conflict do nothing returning id`,
    digest,
    team,
    otherTeamsColumn(event),
    userId,
    idempotencyKey,
    receivedAt,
    data,
  );

  return rows.length > 0;
}

export async function isRepeatOfEvent(sql: Sql, event: NewEvent): Promise<boolean> {
  const rows = await sql.all(
    'select id from events where user_id = ? and idempotency_key = ? and digest = ? and data = ?',
    event.userId,
    event.idempotencyKey,
    event.digest,
    event.data,
  );

  return rows.length > 0;
}

/** Oldest first. */
export function listEvents(
  sql: Sql,
  { digest, since, teams, ids, afterId }: EventFilter,
  limit: number,
): Promise<StoredEvent[]> {
  const { text, parameters } = where(
    ['digest = ? and received_at >= ?', digest, since],
    teams !== undefined &&
      anyOf(isAmong('team', teams), [
        `exists (select 1 from ${jsonTexts(sql, 'other_teams')} where value in (${placeholders(teams.length) || 'null'}))`,
        ...teams,
      ]),
    ids !== undefined && [`id in (${placeholders(ids.length)})`, ...ids],
    ['id > ?', afterId],
  );

  return sql.all(
    `select id, data, idempotency_key from events where ${text} order by id limit ?`,
    ...parameters,
    limit,
  );
}

/** Has the runs that wait for this event look for it, and names them. */
export async function wakeWaitsFor(sql: Transaction, digest: string, now: number): Promise<number[]> {
  const rows = await sql.all<{ runId: number }>(
    'update waits set wake_at = ? where event = ? returning run_id',
    now,
    digest,
  );

  return rows.map(({ runId }) => runId);
}

export async function stopLookingForEvent(sql: Transaction, runId: number, stepIndex: number): Promise<void> {
  await sql.all(
    "update waits set wake_at = null where run_id = ? and step_index = ? and kind = 'event'",
    runId,
    stepIndex,
  );
}

/** Keeps those that an active run may still come to wait for. */
export async function deleteEventsBefore(sql: Transaction, cutoff: number): Promise<void> {
  await sql.all(
    `delete from events where received_at < ?
     and received_at < coalesce((select min(created_at) from runs where ended_at is null), ?)`,
    cutoff,
    cutoff,
  );
}
