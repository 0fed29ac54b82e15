import { sql } from 'kysely';
import { CountersignError } from '../../errors.ts';
import { type Driver, failedWith, type Session } from '../driver.ts';

export const RECEIPTS_TABLE = 'countersign_receipts';

const table = sql.id(RECEIPTS_TABLE);

/** A role that may not create tables can use one made for it, and replicas may race to create it. */
export async function ensureReceiptsTable(driver: Driver): Promise<void> {
  const definition = sql`create table if not exists ${table} ${driver.dialect.receiptsDefinition}`;

  try {
    await driver.transaction((transaction) => transaction.run(definition));
  } catch (cause) {
    await driver.run(sql`select 1 from ${table} where 1 = 0`).catch(() => {
      const problem = `Countersign could not create the table ${RECEIPTS_TABLE} in the database.`;
      const advice = 'Allow its database user to create it, or set receipts to false.';
      throw new CountersignError('unavailable', `${problem} ${advice}`, { cause });
    });
  }
}

/** False means that the receipt exists. The transaction must then be rolled back. */
export async function insertReceipt(transaction: Session, receipt: string): Promise<boolean> {
  try {
    await transaction.run(sql`insert into ${table} (id) values (${receipt})`);

    return true;
  } catch (error) {
    if (failedWith(error, 'unique')) return false;
    throw error;
  }
}
