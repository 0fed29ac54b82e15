import { latestOutcomeOf } from './activity.ts';
import { jsonRows, type Sql, type Transaction } from './sql.ts';

/** An amount that one effect has added to one total of a rule's budget. Amounts are exact decimals, as text. */
export interface Spending {
  id: number;
  subject: string;
  amount: string;
  spentAt: number;
}

const COLUMNS = 'id, subject, amount, spent_at';

export async function listTotals(sql: Sql, rule: string, subjects?: string[]): Promise<Map<string, string>> {
  const among = subjects ? `and subject in (select value ->> 0 from ${jsonRows(sql)})` : '';
  const rows = await sql.all<{ subject: string; total: string }>(
    `select subject, total from budgets where rule = ? ${among}`,
    rule,
    ...(subjects ? [JSON.stringify(subjects.map((subject) => [subject]))] : []),
  );

  return new Map(rows.map(({ subject, total }) => [subject, total]));
}

export async function setTotal(
  sql: Transaction,
  rule: string,
  subject: string,
  total: string,
): Promise<void> {
  await (total === '0'
    ? sql.all('delete from budgets where rule = ? and subject = ?', rule, subject)
    : sql.all(
        `insert into budgets (rule, subject, total) values (?, ?, ?)
         on conflict (rule, subject) do update set total = excluded.total`,
        rule,
        subject,
        total,
      ));
}

/** Those from before the window, and those whose effect's outcome has not been looked at, with what the log says of it. */
export function listUnsettled(
  sql: Sql,
  rule: string,
  cutoff: number,
): Promise<(Spending & { status: string | null })[]> {
  return sql.all(
    `select ${COLUMNS}, 'expired' as status from spendings where rule = ? and spent_at <= ?
     union all
     select ${COLUMNS}, (select status from activity where id = ${latestOutcomeOf('open_entry_id')})
     from spendings where rule = ? and open_entry_id is not null and spent_at + 0 > ?`,
    rule,
    cutoff,
    rule,
    cutoff,
  );
}

/** Oldest first. */
export function listSpendings(
  sql: Sql,
  rule: string,
  subject: string,
  cutoff: number,
  limit: number,
): Promise<Spending[]> {
  return sql.all(
    `select ${COLUMNS} from spendings where rule = ? and spent_at > ? and subject = ? order by spent_at limit ?`,
    rule,
    cutoff,
    subject,
    limit,
  );
}

export async function insertSpending(
  sql: Transaction,
  rule: string,
  { subject, amount, spentAt }: Omit<Spending, 'id'>,
  entryId: number,
): Promise<void> {
  await sql.all(
    'insert into spendings (rule, subject, amount, spent_at, open_entry_id) values (?, ?, ?, ?, ?)',
    rule,
    subject,
    amount,
    spentAt,
    entryId,
  );
}

/** Removes those that no longer count, and stops looking at the outcome of those that are known to have happened. */
export async function settleSpendings(
  sql: Transaction,
  released: Spending[],
  completed: Spending[],
): Promise<void> {
  const isAmong = `id in (select cast(value ->> 0 as bigint) from ${jsonRows(sql)})`;
  const idsOf = (spendings: Spending[]): string => JSON.stringify(spendings.map(({ id }) => [id]));

  if (released.length > 0) await sql.all(`delete from spendings where ${isAmong}`, idsOf(released));
  if (completed.length > 0)
    await sql.all(`update spendings set open_entry_id = null where ${isAmong}`, idsOf(completed));
}
