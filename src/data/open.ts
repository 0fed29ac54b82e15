import type { Driver, DriverOptions } from '../db/driver.ts';
import { CountersignError } from '../errors.ts';
import { toCallerError } from './failures.ts';
import { loadSchema } from './live-schema.ts';
import { OWNER } from './query/filter.ts';
import type { CompanyDatabase } from './records.ts';
import type { Concealment } from './schema/schema.ts';
import { type Connection, recordsFor } from './user-records.ts';
import { canonicalId } from './values/ids.ts';
import { tableFor } from './viewer.ts';
import { readHiddenValues } from './write/hidden-values.ts';
import { layoutOf } from './write/layout.ts';
import { closeReceipt } from './write/receipts.ts';
import { adviceWithoutReceipts, prepareReceiptsTable } from './write/receipts-table.ts';

export interface DatabaseOptions extends DriverOptions, Concealment {
  /** Whether receipts are wanted. Their table is then created, if the database allows it. */
  receipts: boolean;
}

export async function openDatabase(options: DatabaseOptions): Promise<CompanyDatabase> {
  const connection = await connect(options);
  const { driver, schema } = connection;

  return {
    catalog: () => schema.current().catalog,
    hasReceipts: () => schema.hasReceipts(),
    refresh: () => schema.refresh().catch((error: unknown) => Promise.reject(toCallerError(error))),
    canonicalId(collection, id) {
      const table = schema.current().tables.get(collection);

      return table ? canonicalId(table.key, id) : id;
    },
    layoutOf: (table) => layoutOf(schema.current(), table),
    hiddenValuesOf(collection, ids, fields) {
      const viewer = { driver, schema: schema.current(), grants: OWNER };

      return readHiddenValues(viewer, tableFor(viewer, collection, 'read'), ids, fields).catch(
        (error: unknown) => Promise.reject(toCallerError(error)),
      );
    },
    as: (grants) => recordsFor(connection, grants),
    writingAs: (grants) => recordsFor(connection, grants),
    closeReceipt: (receipt) =>
      closeReceipt({ driver, schema: schema.current() }, receipt).catch((error: unknown) =>
        Promise.reject(toCallerError(error)),
      ),
    close: () => driver.close(),
  };
}

async function connect(options: DatabaseOptions): Promise<Connection> {
  let driver: Driver | undefined;

  try {
    driver = await openDriver(options);
    if (options.receipts) await prepareReceiptsTable(driver);
    const schema = await loadSchema(driver, options);
    if (options.receipts && !schema.hasReceipts()) options.warn(adviceWithoutReceipts(driver));

    return { driver, schema, warn: options.warn };
  } catch (cause) {
    await driver?.close();
    if (cause instanceof CountersignError) throw cause;

    const advice = options.url.startsWith('sqlite:')
      ? 'Check that the file is a SQLite database and can be read.'
      : "Check that its server is running, and the URL's host, port, name, user and password.";
    throw new CountersignError('unavailable', `Countersign cannot open the database. ${advice}`, { cause });
  }
}

/** Each driver is loaded only when it is used. */
async function openDriver(options: DriverOptions): Promise<Driver> {
  const scheme = options.url.split(':', 1).join('').toLowerCase();
  if (scheme === 'sqlite') return (await import('../db/sqlite/driver.ts')).openSqlite(options);
  if (/^postgres(ql)?$/.test(scheme)) return (await import('../db/postgres/driver.ts')).openPostgres(options);
  if (/^(mysql|mariadb)$/.test(scheme)) return (await import('../db/mysql/driver.ts')).openMysql(options);

  const forms = 'sqlite:PATH, postgres://USER:PASSWORD@HOST/NAME or mysql://USER:PASSWORD@HOST/NAME';
  throw new CountersignError('invalid_input', `The database's URL must look like ${forms}.`);
}
