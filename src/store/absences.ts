import { placeholders, type Sql, type Transaction } from './sql.ts';

export interface Absence {
  userId: number;
  until: number;
  delegateId: number;
}

export async function findAbsence(sql: Sql, userId: number, now: number): Promise<Absence | undefined> {
  const [absence] = await sql.all<Absence>(
    'select user_id, until, delegate_id from absences where user_id = ? and until > ?',
    userId,
    now,
  );

  return absence;
}

export async function upsertAbsence(sql: Transaction, { userId, until, delegateId }: Absence): Promise<void> {
  await sql.all(
    `insert into absences (user_id, until, delegate_id) values (?, ?, ?)
     on conflict (user_id) do update set until = excluded.until, delegate_id = excluded.delegate_id`,
    userId,
    until,
    delegateId,
  );
}

export async function deleteAbsence(sql: Transaction, userId: number): Promise<void> {
  await sql.all('delete from absences where user_id = ?', userId);
}

/** The tasks that are assigned to somebody who is away, or to this user if they are. */
export async function listTasksOfAbsent(
  sql: Sql,
  now: number,
  userId?: number,
): Promise<{ runId: number; stepIndex: number }[]> {
  const away = await sql.all<{ userId: number }>('select user_id from absences where until > ?', now);
  const ids = away.map((each) => each.userId).filter((id) => (userId ?? id) === id);
  if (ids.length === 0) return [];

  return sql.all(
    `select run_id, step_index from waits where kind = 'person' and assignee_id in (${placeholders(ids.length)}) order by id`,
    ...ids,
  );
}
