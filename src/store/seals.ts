import { indexed } from './activity-records.ts';
import type { Sql, Store, Transaction } from './sql.ts';

export interface Seal {
  position: number;
  lastId: number;
  /** JSON: the id and digest of each entry since the seal before. Once those are pruned, a signature. */
  digests: string;
  mac: string;
}

/** An entry exactly as it is stored. */
export interface RawEntry {
  id: number;
  createdAt: number;
  label: string;
  action: string;
  type: string;
  status: string;
  channel: string;
  userId: number | null;
  client: string | null;
  collectionName: string | null;
  recordIds: string;
  runId: number | null;
  outcomeOf: number | null;
  detail: string | null;
  changesDigest: string | null;
  proof: string | null;
}

export type RawEntryWithValues = RawEntry & { salt: string | null; changes: string | null };

const ENTRY_COLUMNS = `id, created_at, label, action, type, status, channel, user_id, client, collection_name,
  record_ids, run_id, outcome_of, detail, changes_digest, proof`;

export function listRawEntries(
  sql: Sql,
  afterId: number,
  lastId: number,
  limit: number,
): Promise<RawEntry[]> {
  return sql.all(
    `select ${ENTRY_COLUMNS} from activity where id > ? and id <= ? order by id limit ?`,
    afterId,
    lastId,
    limit,
  );
}

export function listRawEntriesWithValues(
  sql: Sql,
  afterId: number,
  limit: number,
): Promise<RawEntryWithValues[]> {
  return sql.all(
    `select ${ENTRY_COLUMNS}, salt, changes from activity left join activity_values on activity_id = id
     where id > ? order by id limit ?`,
    afterId,
    limit,
  );
}

export async function lastEntryId(sql: Sql): Promise<number> {
  return (await sql.all<{ id: number | null }>('select max(id) as id from activity'))[0]?.id ?? 0;
}

/**
 * An id below which no entry can still appear. PostgreSQL commits ids out of order, so this waits, briefly,
 * for the transactions that are inserting.
 */
export function settledEntryId(store: Store): Promise<number> {
  if (store.dialect === 'sqlite') return lastEntryId(store);

  return store.transaction(async (transaction) => {
    await transaction.all("set local lock_timeout = '250ms'");
    await transaction.all('lock table activity in share mode');

    return lastEntryId(transaction);
  });
}

export async function findLastSeal(sql: Sql): Promise<Omit<Seal, 'digests'> | undefined> {
  return (
    await sql.all<Seal>('select position, last_id, mac from activity_seals order by position desc limit 1')
  )[0];
}

export function listSeals(sql: Sql, afterPosition: number, limit: number): Promise<Seal[]> {
  const query =
    'select position, last_id, digests, mac from activity_seals where position > ? order by position limit ?';

  return sql.all(query, afterPosition, limit);
}

/** Of two replicas that seal the same position, the first wins. */
export async function insertSealIfNext(sql: Transaction, seal: Seal): Promise<void> {
  await sql.all(
    'insert into activity_seals (position, last_id, digests, mac) values (?, ?, ?, ?) on conflict do nothing',
    seal.position,
    seal.lastId,
    seal.digests,
    seal.mac,
  );
}

/** Makes `anchor` the first seal, with no entries. False if it is that already, or is gone. */
export async function deleteEntriesUnder(sql: Transaction, anchor: Seal): Promise<boolean> {
  const replaced = await sql.all(
    'update activity_seals set digests = ? where position = ? and digests <> ? returning position',
    anchor.digests,
    anchor.position,
    anchor.digests,
  );
  if (replaced.length === 0) return false;

  await sql.all('delete from activity_seals where position < ?', anchor.position);
  await sql.all('delete from activity_values where activity_id <= ?', anchor.lastId);
  await sql.all('delete from activity where id <= ?', anchor.lastId);
  // An outcome that is kept is filed under its pending entry, and must still be found by an erasure.
  await sql.all(
    `delete from activity_records where activity_id <= ?
       and not exists (select 1 from activity where outcome_of = activity_id)`,
    anchor.lastId,
  );

  return true;
}

/** From the entries that are filed under the record, and from their outcomes. */
export async function deleteValuesOfRecord(
  sql: Transaction,
  collection: string,
  recordId: string,
): Promise<number[]> {
  const rows = await sql.all<{ activityId: number }>(
    `with filed as (select activity_id as id from activity_records where record_id = ? and collection = ?)
     delete from activity_values where activity_id in (
       select id from filed union select id from activity where outcome_of in (select id from filed)
     ) returning activity_id`,
    indexed(recordId),
    indexed(collection),
  );

  return rows.map(({ activityId }) => activityId);
}

export function listRawEntriesOfRun(sql: Sql, runId: number): Promise<RawEntryWithValues[]> {
  return sql.all(
    `select ${ENTRY_COLUMNS}, salt, changes from activity left join activity_values on activity_id = id
     where run_id = ? order by id`,
    runId,
  );
}
