import type { Column, Kind } from '../../db/description.ts';
import { type Dialect, failedWith } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Value } from '../../definition/value.ts';
import type { ChangeSet, IndirectWrite, Write, Written } from '../change-set.ts';
import { parseIds, toRecord } from '../query/by-key.ts';
import { allOf, hasKeyAmong, selectList, tableName } from '../query/clauses.ts';
import { decodeRow } from '../values/decode.ts';
import { columnFor, type Viewer } from '../viewer.ts';
import { checkWrite, type Update } from './check.ts';
import { consequencesOfUpdate } from './consequences.ts';
import { EXACT_KINDS } from './read-back.ts';
import { receiptRowsOf } from './receipts.ts';
import { ambiguousDocuments, assignmentsOf } from './statements.ts';

const TIME_KINDS = new Set<Kind>(['timestamp', 'instant', 'time']);

/** Never true for a value that differs. It may be false for one that does not, which costs only a transaction. */
function holds(dialect: Dialect, column: Column, value: Value): Sql {
  const name = sql.id(column.name);
  if (value === null) return sql`${name} is null`;
  if (TIME_KINDS.has(column.kind)) return sql`${name} = ${dialect.stored(column, value)}`;

  return sql`${name}::text collate "C" = ${typeof value === 'object' ? JSON.stringify(value) : String(value)}`;
}

/**
 * Answers with the key, and the written columns before and after. If a trigger has put the old values back, a
 * division by zero fails the statement, and so undoes whatever else that trigger did.
 */
function statementFor(
  dialect: Dialect,
  update: Update,
  columns: Column[],
  receipt: { target: Sql; rows: Sql },
): Sql {
  const { table, values, expected } = update;
  const source = { table };
  const hasKey = hasKeyAmong(dialect, source, parseIds(table, [update.id]));
  const isAsExpected = Object.entries(expected).map(([name, value]) =>
    holds(dialect, columnFor(table, name), value),
  );
  const isAsAsked = columns
    .filter(({ kind }) => EXACT_KINDS.has(kind))
    .map((column) => holds(dialect, column, values[column.name] ?? null));
  const written = selectList(dialect, source, columns);
  const earlier = sql.join(columns.map((_, index) => sql.id(`countersign_before_${index}`)));

  return sql`with countersign_before (${earlier}) as (
      select ${written} from ${tableName(source)} where ${allOf([hasKey, ...isAsExpected])} ${dialect.lockClause}
    ), countersign_written as (
      update ${tableName(source)} set ${assignmentsOf(dialect, table, update)} from countersign_before where ${hasKey}
      returning ${selectList(dialect, source, table.key)}, ${earlier}, ${written},
        (row(${earlier})::text <> row(${written})::text or ${allOf(isAsAsked)}) as countersign_took
    ), countersign_receipt as (
      insert into ${receipt.target} select countersign_rows.* from countersign_written, (${receipt.rows}) countersign_rows
    )
    select *, 1 / countersign_took::integer from countersign_written`;
}

/**
 * On PostgreSQL, the usual guarded update and its receipt take one round trip, where a transaction takes six.
 * No answer means that nothing was written, and leaves it to the transaction to find out why. That also takes
 * any update that may write other rows. It needs a receipt,
 * because a statement that waits for a lock can outlive the process that sent it.
 */
export async function writeInOneStatement(
  viewer: Viewer,
  { writes, receipt, foreseen }: ChangeSet<Write | IndirectWrite>,
): Promise<Written | undefined> {
  const { driver, grants } = viewer;
  const [write] = writes;
  if (!driver.autocommit || receipt === undefined || writes.length !== 1 || write?.kind !== 'update') return;
  if (grants.scope(write.collection) || Object.keys({ ...write.links, ...write.increments }).length > 0)
    return;

  try {
    const update = checkWrite(viewer, write, new Map());
    if (update.kind !== 'update' || ambiguousDocuments(update.table, update.values).length > 0) return;

    const { table } = update;
    const { triggers, mayCascade } = consequencesOfUpdate(viewer, table, Object.keys(update.values));
    if (triggers.length > 0 || mayCascade || table.description.hasHeirs || (foreseen?.length ?? 0) > 1)
      return;

    const columns = Object.keys(update.values).map((name) => columnFor(table, name));
    const statement = statementFor(driver.dialect, update, columns, receiptRowsOf(viewer, receipt, writes));
    const [row] = (await driver.autocommit(statement)).rows;
    if (!row) return;

    const take = (taken: Column[]) => decodeRow(taken, row.splice(0, taken.length));
    const { id: recordId } = toRecord(table, take(table.key));
    const change = { collection: table.name, recordId, before: take(columns), after: take(columns) };

    return { kind: 'written', isReplay: false, changes: [change], created: {} };
  } catch (error) {
    if (failedWith(error, 'unknown', 'unreachable')) throw error;

    return undefined;
  }
}
