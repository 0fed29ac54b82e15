import type { RecordRef } from '../machine/readings.ts';
import { isOnOneOf, isWithin, type Reach, type RecordSet } from './run-filter.ts';
import { allOf, anyOf, type Condition, isAmong, type Sql, where } from './sql.ts';

/** The runs of these workflows that were started after one time, and up to another. */
export interface Cohort {
  workflowIds: string[];
  after: number;
  until: number;
}

/** The runs in reach that this user started, or that are on one of these records. */
export interface Visibility {
  reach: Reach;
  userId: number;
  records: RecordSet[];
}

export interface RunCounts {
  workflowId: string;
  started: number;
  finished: number;
  aborted: number;
}

export interface StepCounts {
  workflowId: string;
  stepId: string;
  asked: number;
  approved: number;
  declined: number;
  waiting: number;
  overdue: number;
  /** Of each question that was answered, joined by commas. */
  waitSeconds: string | null;
}

function isIn({ workflowIds, after, until }: Cohort, table = 'runs', start = 'created_at'): Condition {
  return allOf(isAmong(`${table}.workflow_id`, workflowIds), [
    `${start} > ? and ${start} <= ?`,
    after,
    until,
  ]);
}

function isVisible(sql: Sql, { reach, userId, records }: Visibility): Condition {
  return allOf(isWithin(reach), anyOf(['user_id = ?', userId], isOnOneOf(sql, records)));
}

export async function findFirstStart(sql: Sql): Promise<number | undefined> {
  const [row] = await sql.all<{ first: number | null }>(
    'select min((select min(created_at) from runs where workflow_id = workflows.id)) as first from workflows',
  );

  return row?.first ?? undefined;
}

export function listRecordsOfRuns(
  sql: Sql,
  cohort: Cohort,
  reach: Reach,
  collections: string[],
): Promise<RecordRef[]> {
  const { text, parameters } = where(isIn(cohort), isAmong('collection', collections), isWithin(reach));

  return sql.all(`select distinct collection, record_id as id from runs where ${text}`, ...parameters);
}

export async function countAllRuns(sql: Sql, cohort: Cohort): Promise<number> {
  const { text, parameters } = where(isIn(cohort));
  const [row] = await sql.all<{ count: number }>(
    `select count(*) as count from runs where ${text}`,
    ...parameters,
  );

  return row?.count ?? 0;
}

export function countRuns(sql: Sql, cohort: Cohort, visibility?: Visibility): Promise<RunCounts[]> {
  const { text, parameters } = where(isIn(cohort), visibility !== undefined && isVisible(sql, visibility));

  return sql.all(
    `select workflow_id, count(*) as started, count(*) filter (where status = 'finished') as finished,
       count(*) filter (where status = 'aborted') as aborted
     from runs where ${text} group by workflow_id`,
    ...parameters,
  );
}

export function countAskings(sql: Sql, cohort: Cohort, visibility?: Visibility): Promise<StepCounts[]> {
  const { text, parameters } = where(
    isIn(cohort, 'askings', 'started_at'),
    visibility !== undefined && allOf(['runs.id = askings.run_id'], isVisible(sql, visibility)),
  );

  // A cross join makes SQLite begin with the index that is in the order of the groups.
  return sql.all(
    `select askings.workflow_id, step_id, count(*) as asked,
       count(*) filter (where outcome = 'approved') as approved,
       count(*) filter (where outcome = 'declined') as declined,
       count(*) filter (where outcome = 'waiting') as waiting,
       count(*) filter (where is_overdue = 1) as overdue,
       string_agg(cast(wait_seconds as text), ',') as wait_seconds
     from askings ${visibility ? 'cross join runs' : ''} where ${text} group by askings.workflow_id, step_id`,
    ...parameters,
  );
}
