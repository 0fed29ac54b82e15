import { RECEIPTS_TABLE } from '../../db/description.ts';
import { type Driver, failedWith } from '../../db/driver.ts';
import { compile, type Sql, sql } from '../../db/sql.ts';
import { receiptsOf } from './receipts.ts';

/** False if the database refuses. An outage says nothing of what is allowed, and is thrown. */
async function succeeds(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;

    return true;
  } catch (error) {
    if (failedWith(error, 'unknown', 'unreachable', 'timeout', 'locked', 'deadlock')) throw error;

    return false;
  }
}

/** Whether the table is there, and the database's user may read it and add to it. Nothing is written. */
export async function canKeepReceipts(driver: Driver): Promise<boolean> {
  const table = receiptsOf(driver);

  return (
    (await succeeds(driver.run(sql`select id from ${table} where 1 = 0`))) &&
    succeeds(driver.run(sql`explain insert into ${table} (id) values ('')`))
  );
}

/** Creates the table, or completes one that lacks a column, as far as the database allows. Replicas may race to. */
export async function prepareReceiptsTable(driver: Driver): Promise<void> {
  const table = receiptsOf(driver);
  const isComplete = () => succeeds(driver.run(sql`select digest from ${table} where 1 = 0`));
  const attempt = (statement: Sql) => succeeds(driver.transaction(({ run }) => run(statement)));
  if (await isComplete()) return;

  await attempt(sql`create table if not exists ${table} ${driver.dialect.receiptsDefinition}`);
  if (!(await isComplete()))
    await attempt(sql`alter table ${table} add column digest text`).catch(() => false);
}

export function adviceWithoutReceipts({ dialect }: Driver): string {
  const { text } = compile({ quote: '"', placeholder: String }, dialect.receiptsDefinition);

  return (
    `The database's user may not create or use the table ${RECEIPTS_TABLE}, so a write that a crash cuts off will ` +
    'wait for a person. To have each made exactly once, run this statement, and let that user select from and ' +
    `insert into the table. No restart is needed: create table ${RECEIPTS_TABLE} ${text.replace(/\s+/g, ' ')};`
  );
}
