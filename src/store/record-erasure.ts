import type { SavedCase } from '../definition/test-case.ts';
import type { RecordRef } from '../machine/readings.ts';
import { indexed } from './activity-records.ts';
import type { RawEntry } from './seals.ts';
import { jsonRows, type Sql, type Transaction } from './sql.ts';

type About = Pick<RawEntry, 'id' | 'action' | 'userId' | 'createdAt' | 'detail'>;

/** An action's key and its entry are stored in one transaction, each with its own look at the clock. */
const SAME_CALL_MS = 5000;
const REMOVED_ANSWER = 'The text of this answer has been removed.';

/** The entries that are filed under the record or belong to one of these runs, and their outcomes. */
export function listEntriesAbout(
  sql: Sql,
  { collection, id }: RecordRef,
  runIds: number[],
): Promise<About[]> {
  return sql.all(
    `with filed as (select activity_id as id from activity_records where record_id = ? and collection = ?)
     select id, action, user_id, created_at, detail from activity where id in (
       select id from filed
       union select id from activity where outcome_of in (select id from filed)
       union select id from activity where run_id in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)})
     ) order by id`,
    indexed(id),
    indexed(collection),
    JSON.stringify(runIds.map((runId) => [runId])),
  );
}

/** What a repeat of these entries' actions would be told. Their keys stay used. */
export async function deleteAnswersAbout(sql: Transaction, entries: About[]): Promise<void> {
  for (const { userId, createdAt } of entries.filter(({ action }) => action === 'executeAction')) {
    const calls = await sql.all<{ idempotencyKey: string; answer: string }>(
      `select idempotency_key, answer from action_calls
       where user_id = ? and created_at between ? and ? and answer like '%"message"%'`,
      userId,
      createdAt - SAME_CALL_MS,
      createdAt + SAME_CALL_MS,
    );

    for (const { idempotencyKey, answer } of calls) {
      await sql.all(
        'update action_calls set answer = ? where user_id = ? and idempotency_key = ?',
        JSON.stringify({ ...JSON.parse(answer), message: REMOVED_ANSWER }),
        userId,
        idempotencyKey,
      );
    }
  }
}

/** The names of the saved test cases that run on the record. */
export async function listCasesNaming(sql: Sql, { collection, id }: RecordRef): Promise<string[]> {
  const rows = await sql.all<{ body: string; definition: string | null }>(
    `select body, coalesce(definition, draft) as definition from test_cases
     join workflows on workflows.id = test_cases.workflow_id
     left join workflow_versions on workflow_versions.workflow_id = workflows.id
       and workflow_versions.version = workflows.version
     order by test_cases.id`,
  );

  return rows.flatMap(({ body, definition }) => {
    const { name, record, given }: SavedCase = JSON.parse(body);
    const runsOnIt = String(record) === id && definition?.includes(JSON.stringify(collection));

    return runsOnIt || Object.hasOwn(given?.[collection] ?? {}, id) ? name : [];
  });
}
