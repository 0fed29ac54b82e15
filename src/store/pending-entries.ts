import type { Sql } from './sql.ts';

export interface PendingEntry {
  id: number;
  action: string;
  label: string;
  runId: number | null;
  /** 1 while its run is queued or held, when a runtime may still record the outcome. */
  isRunGoing: number;
}

export function listEntriesWithoutOutcome(
  sql: Sql,
  afterId: number,
  lastId: number,
): Promise<PendingEntry[]> {
  return sql.all(
    `select id, action, label, run_id,
       (select count(*) from runs where runs.id = entry.run_id and state in ('pending', 'loading')) as is_run_going
     from activity entry where id > ? and id <= ? and status = 'pending'
       and not exists (select 1 from activity outcome where outcome.outcome_of = entry.id)
     order by id`,
    afterId,
    lastId,
  );
}

/** The last of the next `limit` entries, stopping short of the first that was made at `time` or later. */
export async function lastEntryIdBefore(
  sql: Sql,
  afterId: number,
  time: number,
  limit: number,
): Promise<number> {
  const [row] = await sql.all<{ lastId: number | null; firstRecentId: number | null }>(
    `select max(id) as last_id, min(case when created_at >= ? then id end) as first_recent_id
     from (select id, created_at from activity where id > ? order by id limit ?) batch`,
    time,
    afterId,
    limit,
  );

  return row?.firstRecentId ? row.firstRecentId - 1 : (row?.lastId ?? afterId);
}
