import type { Sql, Transaction } from './sql.ts';

/** The digests of the sets of workflow files that have been published, the latest first. */
export async function listFileSets(sql: Sql): Promise<string[]> {
  return (await sql.all<{ digest: string }>('select digest from file_sets order by turn desc')).map(
    ({ digest }) => digest,
  );
}

export async function noteFileSetPublished(sql: Transaction, digest: string): Promise<void> {
  await sql.all(
    `insert into file_sets (digest, turn) select ?, coalesce(max(turn), 0) + 1 from file_sets where true
     on conflict (digest) do update set turn = excluded.turn`,
    digest,
  );
}

/** A server says that it is alive, and which files it has. */
export async function noteHolder(sql: Transaction, id: string, digest: string, now: number): Promise<void> {
  await sql.all(
    'insert into file_holders (id, digest, seen_at) values (?, ?, ?) on conflict (id) do update set seen_at = excluded.seen_at',
    id,
    digest,
    now,
  );
}

/** Of that server, and of any that has not been seen since then. */
export async function deleteHolders(sql: Transaction, id: string, seenBefore: number): Promise<void> {
  await sql.all('delete from file_holders where id = ? or seen_at < ?', id, seenBefore);
}

export async function isHeldSince(sql: Sql, digest: string, since: number): Promise<boolean> {
  return (
    (await sql.all('select id from file_holders where digest = ? and seen_at > ? limit 1', digest, since))
      .length > 0
  );
}
