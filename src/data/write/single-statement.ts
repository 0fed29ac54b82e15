import { sql } from 'kysely';
import { failedWith, type Sql } from '../driver.ts';
import { parseIds } from '../query/by-key.ts';
import { allOf, hasKeyAmong, tableName } from '../query/clauses.ts';
import type { GuardedUpdate } from '../records.ts';
import type { Kind, Table } from '../schema/table.ts';
import { tableFor, type Viewer } from '../viewer.ts';
import { prepareUpdate } from './prepare.ts';
import { RECEIPTS_TABLE } from './receipts.ts';
import { assignmentsOf } from './statements.ts';

/** For these, equal text means an equal value. */
const KINDS_COMPARED_AS_TEXT = new Set<Kind | undefined>([
  'text',
  'enum',
  'uuid',
  'integer',
  'decimal',
  'boolean',
  'date',
]);

function statementFor(viewer: Viewer, table: Table, update: GuardedUpdate): Sql {
  const { dialect } = viewer.driver;
  const assignments = assignmentsOf(dialect, table, prepareUpdate(table, update.values));
  const unchanged = Object.entries(update.expected).map(
    ([name, value]) =>
      sql`${sql.id(name)}::text collate "C" is not distinct from ${value === null ? null : String(value)}`,
  );
  const where = allOf([hasKeyAmong(dialect, { table }, parseIds(table, [update.id])), ...unchanged]);

  return sql`with written as (update ${tableName({ table })} set ${assignments} where ${where} returning 1)
    insert into ${sql.id(RECEIPTS_TABLE)} (id) select ${update.receipt} from written`;
}

/**
 * On PostgreSQL, the usual guarded update and its receipt take one round trip, where a transaction takes five.
 * False means that nothing was written, and leaves it to the transaction to find out why. It needs a receipt,
 * because a statement that waits for a lock can outlive the process that sent it.
 */
export async function writeInOneStatement(viewer: Viewer, update: GuardedUpdate): Promise<boolean> {
  const { driver, grants } = viewer;
  if (!driver.autocommit || update.receipt === undefined || grants.scope(update.collection) !== undefined)
    return false;

  try {
    const table = tableFor(viewer, update.collection, 'update');
    const kinds = Object.keys(update.expected).map((name) => table.columns.get(name)?.kind);
    if (!kinds.every((kind) => KINDS_COMPARED_AS_TEXT.has(kind))) return false;

    return (await driver.autocommit(statementFor(viewer, table, update))).changed > 0;
  } catch (error) {
    if (failedWith(error, 'unknown')) throw error;

    return false;
  }
}
