import { createHash, randomUUID } from 'node:crypto';
import type { Values } from '../definition/value.ts';
import type { ActivityStatus, Channel } from '../vocabulary.ts';
import { type Sql, type Transaction, where } from './sql.ts';

export interface LoggedChange {
  collection: string;
  recordId?: string;
  before?: Values;
  after?: Values;
}

export interface NewActivity {
  label: string;
  action: string;
  type: 'read' | 'write';
  status: ActivityStatus;
  channel: Channel;
  userId: number | null;
  client: string | null;
  collectionName?: string | null;
  recordIds?: string[];
  runId?: number | null;
  /** Entries are only appended: the outcome of a pending one is a second entry that points to it. */
  outcomeOf?: number | null;
  detail?: string | null;
  changes?: LoggedChange[];
}

export type Activity = Required<Omit<NewActivity, 'changes' | 'outcomeOf'>> &
  Pick<NewActivity, 'changes'> & { id: number; createdAt: number };

export function digestOfChanges(salt: string, changes: string): string {
  return createHash('sha256').update(salt).update(changes).digest('base64url');
}

/** Throws unless the store hands the row back: a trigger or a rule can drop an insert without an error. */
export async function insertActivity(sql: Transaction, entry: NewActivity, now: number): Promise<number> {
  const values = entry.changes && { salt: randomUUID(), changes: JSON.stringify(entry.changes) };
  const [row] = await sql.all<{ id: number }>(
    `insert into activity (created_at, label, action, type, status, channel, user_id, client, collection_name,
       record_ids, run_id, outcome_of, detail, changes_digest)
     values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id`,
    now,
    entry.label,
    entry.action,
    entry.type,
    entry.status,
    entry.channel,
    entry.userId,
    entry.client,
    entry.collectionName ?? null,
    JSON.stringify(entry.recordIds ?? []),
    entry.runId ?? null,
    entry.outcomeOf ?? null,
    entry.detail ?? null,
    values ? digestOfChanges(values.salt, values.changes) : null,
  );
  if (!row) throw new Error('The store dropped the activity entry');
  if (!values) return row.id;

  const kept = await sql.all(
    'insert into activity_values (activity_id, salt, changes) values (?, ?, ?) returning activity_id',
    row.id,
    values.salt,
    values.changes,
  );
  if (kept.length === 0) throw new Error('The store dropped the values of the activity entry');

  return row.id;
}

export interface ActivityFilter {
  userId?: number;
  client?: string;
  channel?: Channel;
  type?: 'read' | 'write';
  collectionName?: string;
  recordId?: string;
  runId?: number;
  from?: number;
  to?: number;
  afterId?: number;
}

type Row = Omit<Activity, 'recordIds' | 'changes'> & { recordIds: string; changes: string | null };

/** Newest first, each entry with the status and detail of its latest outcome. */
export async function listActivity(sql: Sql, filter: ActivityFilter, limit: number): Promise<Activity[]> {
  const { text, parameters } = where(
    ['entry.outcome_of is null'],
    ['entry.user_id = ?', filter.userId],
    ['entry.client = ?', filter.client],
    ['entry.channel = ?', filter.channel],
    ['entry.type = ?', filter.type],
    ['entry.collection_name = ?', filter.collectionName],
    ["replace(entry.record_ids, ?, '') <> entry.record_ids", JSON.stringify(filter.recordId)],
    ['entry.run_id = ?', filter.runId],
    ['entry.created_at >= ?', filter.from],
    ['entry.created_at <= ?', filter.to],
    ['entry.id < ?', filter.afterId],
  );
  const rows = await sql.all<Row>(
    `select entry.id, entry.created_at, entry.label, entry.action, entry.type, entry.channel, entry.user_id,
       entry.client, entry.collection_name, entry.run_id, changes,
       coalesce(nullif(outcome.record_ids, '[]'), entry.record_ids) as record_ids,
       coalesce(outcome.status, entry.status) as status, coalesce(outcome.detail, entry.detail) as detail
     from activity entry
     left join activity outcome on outcome.id = (select max(id) from activity where outcome_of = entry.id)
     left join activity_values on activity_id = entry.id
     where ${text} order by entry.id desc limit ?`,
    ...parameters,
    limit,
  );

  return rows.map((row) => ({
    ...row,
    recordIds: JSON.parse(row.recordIds),
    changes: row.changes === null ? undefined : JSON.parse(row.changes),
  }));
}
