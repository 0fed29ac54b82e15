import { createHash, randomUUID } from 'node:crypto';
import type { Values } from '../definition/value.ts';
import type { ActivityStatus, Channel } from '../vocabulary.ts';
import { DroppedRow } from './chain.ts';
import { type Link, type Sql, type Transaction, where } from './sql.ts';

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

export interface EntryLinking {
  /** The name of the entry's own link. */
  name: string;
  /** The earlier links that it is written after, and only together with. */
  after: string[];
  /** The link that returns the id of the entry's run, where that run is only now being inserted. */
  runFrom?: string;
}

export function activityLinks(
  entry: NewActivity,
  now: number,
  { name, after, runFrom }: EntryLinking,
): [Link, ...Link[]] {
  const values = entry.changes && { salt: randomUUID(), changes: JSON.stringify(entry.changes) };
  const row: Link = {
    name,
    reads: after,
    isRequired: true,
    text: `insert into activity (created_at, label, action, type, status, channel, user_id, client, collection_name,
        record_ids, outcome_of, detail, changes_digest, run_id)
      select ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ${runFrom === undefined ? '?' : `${runFrom}.id`}
      ${after.length > 0 ? `from ${after.join(', ')}` : ''} returning id`,
    parameters: [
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
      entry.outcomeOf ?? null,
      entry.detail ?? null,
      values ? digestOfChanges(values.salt, values.changes) : null,
      ...(runFrom === undefined ? [entry.runId ?? null] : []),
    ],
  };
  if (!values) return [row];

  return [
    row,
    {
      name: `${name}values`,
      reads: [name],
      isRequired: true,
      text: `insert into activity_values (activity_id, salt, changes) select id, ?, ? from ${name}
        returning activity_id as id`,
      parameters: [values.salt, values.changes],
    },
  ];
}

export async function insertActivity(sql: Transaction, entry: NewActivity, now: number): Promise<number> {
  const inserted = await sql.chain(activityLinks(entry, now, { name: 'entry', after: [] }));
  if (inserted?.entry === undefined) throw new DroppedRow();

  return inserted.entry;
}

/** A run has one effect in flight at a time, so that effect's entry is the run's latest of its kind. */
export async function findAnnouncementId(
  sql: Sql,
  runId: number,
  action: string,
): Promise<number | undefined> {
  const [row] = await sql.all<{ id: number | null }>(
    "select max(id) as id from activity where run_id = ? and action = ? and status = 'pending'",
    runId,
    action,
  );

  return row?.id ?? undefined;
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
