import type { Sql, Store, Transaction } from './sql.ts';

export interface Seal {
  position: number;
  lastId: number;
  /** JSON: the id and digest of each entry since the seal before. */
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
}

export type RawEntryWithValues = RawEntry & { salt: string | null; changes: string | null };

const ENTRY_COLUMNS = `id, created_at, label, action, type, status, channel, user_id, client, collection_name,
  record_ids, run_id, outcome_of, detail, changes_digest`;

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

export async function deleteValuesOfRecord(
  sql: Transaction,
  collection: string,
  recordId: string,
): Promise<number[]> {
  const rows = await sql.all<{ activityId: number }>(
    `delete from activity_values where activity_id in (
       select coalesce(named.outcome_of, named.id) from activity named
       left join activity pending on pending.id = named.outcome_of
       where coalesce(named.collection_name, pending.collection_name) = ?
         and replace(named.record_ids, ?, '') <> named.record_ids
     ) returning activity_id`,
    collection,
    JSON.stringify(recordId),
  );

  return rows.map(({ activityId }) => activityId);
}
