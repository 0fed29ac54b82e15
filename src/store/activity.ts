import { hash, randomUUID } from 'node:crypto';
import type { Change } from '../definition/writes.ts';
import type { ActivityStatus, Channel } from '../vocabulary.ts';
import { readLists } from './activity-lists.ts';
import { indexed, recordsNamedBy, storable } from './activity-records.ts';
import { DroppedRow } from './chain.ts';
import { Insertions } from './insertions.ts';
import type { RawEntry } from './seals.ts';
import { type ChainLink, type Condition, placeholders, type Sql, type Transaction, where } from './sql.ts';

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
  /** On an outcome, these take the place of those that were announced. */
  changes?: Change[];
}

/** `new` stands for the id of a run that is inserted together with the entry. */
export type UnsavedEntry = Omit<RawEntry, 'id' | 'runId' | 'proof'> & { runId: number | 'new' | null };

export type Prove = (entry: UnsavedEntry) => string;

export interface Stamp {
  now: number;
  prove: Prove;
}

export type Activity = Required<Omit<NewActivity, 'changes' | 'outcomeOf'>> &
  Pick<NewActivity, 'changes'> & {
    id: number;
    createdAt: number;
    approvalRequestId: number | null;
    proposedBy?: string | null;
    isDamaged?: true;
  };

export function digestOfChanges(salt: string, changes: string): string {
  return hash('sha256', salt + changes, 'base64url');
}

const ENTRIES = new Insertions({
  table: 'activity',
  columns: [
    'run_id',
    'created_at',
    'label',
    'action',
    'type',
    'status',
    'channel',
    'user_id',
    'client',
    'collection_name',
    'record_ids',
    'outcome_of',
    'detail',
    'changes_digest',
    'proof',
  ],
  key: 'id',
});

const VALUES = new Insertions({
  table: 'activity_values',
  columns: ['activity_id', 'salt', 'changes'],
  key: 'activity_id',
});

const RECORDS = new Insertions({
  table: 'activity_records',
  columns: ['activity_id', 'collection', 'record_id'],
  onConflict: 'on conflict do nothing',
});

export interface EntryLinking {
  /** The name of the entry's own link. */
  name: string;
  /** The earlier links that it is written after, and only together with. */
  after: string[];
  /** The link that returns the id of the entry's run, where that run is only now being inserted. */
  runFrom?: string;
}

function rowOf(entry: NewActivity, now: number, changesDigest: string | null): UnsavedEntry {
  const text = (given?: string | null): string | null => (typeof given === 'string' ? storable(given) : null);

  return {
    createdAt: now,
    label: storable(entry.label),
    action: entry.action,
    type: entry.type,
    status: entry.status,
    channel: entry.channel,
    userId: entry.userId,
    client: text(entry.client),
    collectionName: text(entry.collectionName),
    recordIds: JSON.stringify(entry.recordIds ?? []),
    runId: entry.runId ?? null,
    outcomeOf: entry.outcomeOf ?? null,
    detail: text(entry.detail),
    changesDigest,
  };
}

export function activityLinks(
  sql: Pick<Sql, 'dialect'>,
  entry: NewActivity,
  { now, prove }: Stamp,
  { name, after, runFrom }: EntryLinking,
): [ChainLink, ...ChainLink[]] {
  const values = entry.changes && { salt: randomUUID(), changes: JSON.stringify(entry.changes) };
  const row = rowOf(entry, now, values ? digestOfChanges(values.salt, values.changes) : null);
  const records = recordsNamedBy(entry);
  const links: [ChainLink, ...ChainLink[]] = [
    ENTRIES.one(sql, { name, after, owner: runFrom ?? entry.runId ?? null }, [
      row.createdAt,
      row.label,
      row.action,
      row.type,
      row.status,
      row.channel,
      row.userId,
      row.client,
      row.collectionName,
      row.recordIds,
      row.outcomeOf,
      row.detail,
      row.changesDigest,
      prove(runFrom === undefined ? row : { ...row, runId: 'new' }),
    ]),
  ];

  if (values)
    links.push(
      VALUES.one(sql, { name: `${name}values`, after: [name], owner: name }, [values.salt, values.changes]),
    );

  // An outcome's records are filed under its pending entry.
  if (records.length > 0)
    links.push(
      RECORDS.many(sql, { name: `${name}records`, after: [name], owner: row.outcomeOf ?? name }, records),
    );

  return links;
}

export async function insertActivity(sql: Transaction, entry: NewActivity, stamp: Stamp): Promise<number> {
  const inserted = await sql.chain(activityLinks(sql, entry, stamp, { name: 'entry', after: [] }));
  if (inserted?.entry === undefined) throw new DroppedRow();

  return inserted.entry;
}

export interface ActivityFilter {
  userId?: number;
  /** Any part of the name, in any case of its ASCII letters. What an assistant has proposed is its doing too. */
  client?: string;
  actions?: string[];
  channel?: Channel;
  type?: 'read' | 'write';
  withoutFailed?: boolean;
  collectionName?: string;
  recordId?: string;
  runId?: number;
  from?: number;
  to?: number;
  fromId?: number;
  afterId?: number;
}

type Row = Omit<Activity, 'recordIds' | 'changes'> & { recordIds: string; changes: string | null };

function subjectCondition({ collectionName, recordId }: ActivityFilter): Condition {
  const collection = collectionName === undefined ? undefined : indexed(collectionName);

  if (recordId === undefined) {
    const isFiled = 'exists (select 1 from activity_records where activity_id = entry.id and collection = ?)';

    return [`(entry.collection_name = ? or ${isFiled})`, collection, collection];
  }

  const { text, parameters } = where(['record_id = ?', indexed(recordId)], ['collection = ?', collection]);

  return [`entry.id in (select activity_id from activity_records where ${text})`, ...parameters];
}

/**
 * SQL for the id of an entry's latest outcome. Without `group by`, PostgreSQL may walk the whole log backwards for
 * each entry, as it does while its statistics lag behind a burst of entries.
 */
export function latestOutcomeOf(entryId: string): string {
  return `(select max(id) from activity where outcome_of = ${entryId} group by outcome_of)`;
}

function hasPart(column: string): string {
  return `replace(lower(${column}), lower(?), '') <> lower(${column})`;
}

/** Newest first, each entry with the status, detail and changes of its latest outcome. */
export async function listActivity(sql: Sql, filter: ActivityFilter, limit: number): Promise<Activity[]> {
  const { actions } = filter;
  const client = filter.client || undefined;
  const { text, parameters } = where(
    ['entry.outcome_of is null'],
    ['entry.user_id = ?', filter.userId],
    [`(${hasPart('entry.client')} or ${hasPart('proposal.client')})`, client, client],
    actions !== undefined && [`entry.action in (${placeholders(actions.length)})`, ...actions],
    ['entry.channel = ?', filter.channel],
    ['entry.type = ?', filter.type],
    filter.withoutFailed === true && ["coalesce(outcome.status, entry.status) <> 'failed'"],
    subjectCondition(filter),
    ['entry.run_id = ?', filter.runId],
    ['entry.created_at >= ?', filter.from],
    ['entry.created_at <= ?', filter.to],
    ['entry.id >= ?', filter.fromId],
    ['entry.id < ?', filter.afterId],
  );
  const rows = await sql.all<Row>(
    `select entry.id, entry.created_at, entry.label, entry.action, entry.type, entry.channel, entry.user_id,
       entry.client, entry.collection_name, changes, proposal.client as proposed_by,
       case when approvals.id is null then entry.run_id end as run_id, approvals.id as approval_request_id,
       coalesce(nullif(outcome.record_ids, '[]'), entry.record_ids) as record_ids,
       coalesce(outcome.status, entry.status) as status, coalesce(outcome.detail, entry.detail) as detail
     from activity entry
     left join activity outcome on outcome.id = ${latestOutcomeOf('entry.id')}
     left join approvals on approvals.run_id = entry.run_id
     left join runs proposal
       on proposal.id = approvals.run_id and proposal.trigger_type = 'mcp' and entry.channel <> 'mcp'
     left join activity_values
       on activity_id = case when outcome.changes_digest is null then entry.id else outcome.id end
     where ${text} order by entry.id desc limit ?`,
    ...parameters,
    limit,
  );

  return rows.map((row) => ({ ...row, ...readLists(row) }));
}

/** All that match, oldest first. For a filter that bounds them, such as a run. */
export async function listAllActivity(sql: Sql, filter: ActivityFilter): Promise<Activity[]> {
  return (await listActivity(sql, filter, Number.MAX_SAFE_INTEGER)).reverse();
}
