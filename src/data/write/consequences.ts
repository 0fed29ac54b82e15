import type { WriteKind } from '../../db/description.ts';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import type { Change, Consequences } from '../change-set.ts';
import type { Dependent } from '../schema/dependents.ts';
import type { Table } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import { type CheckedWrite, fieldsOf } from './check.ts';

/** The foreign keys that write when a row is deleted or, given `fields`, when those are updated. */
export function dependentsOf({ schema }: Viewer, table: Table, fields?: string[]): Dependent[] {
  return (schema.dependents.get(table.name) ?? []).filter(({ onDelete, onUpdate, targetColumns }) =>
    fields ? onUpdate && targetColumns.some((name) => fields.includes(name)) : onDelete,
  );
}

export function mayCascade(viewer: Viewer, write: CheckedWrite): boolean {
  if (write.kind === 'create' || write.table.description.cascades.length === 0) return false;

  return dependentsOf(viewer, write.table, write.kind === 'update' ? fieldsOf(write) : undefined).length > 0;
}

export function consequencesOfUpdate(viewer: Viewer, table: Table, fields: string[]): Consequences {
  return {
    triggers: viewer.schema.triggersOf(table.description, 'update', fields),
    mayCascade: dependentsOf(viewer, table, fields).length > 0,
  };
}

export function withTriggers(
  { schema }: Viewer,
  table: Table,
  change: Change,
  kind: WriteKind,
  written: Values,
): Change {
  // A row that a set updates and then deletes fires the triggers of both.
  const fields = Object.keys(written);
  const ofUpdate =
    kind === 'delete' && fields.length > 0 ? schema.triggersOf(table.description, 'update', fields) : [];
  const triggers = [...new Set([...ofUpdate, ...schema.triggersOf(table.description, kind, fields)])];

  return triggers.length > 0 ? { ...change, triggers } : change;
}

/** Nothing, where the database does not tell. */
async function countRowsWritten({ driver }: Viewer): Promise<number | undefined> {
  const { rowsWritten } = driver.dialect;
  const [[count = null] = []] = rowsWritten ? (await driver.run(rowsWritten)).rows : [];

  return count === null ? undefined : Number(count);
}

/**
 * Does a set's writes, and counts the rows that the database writes beyond the planned ones. With no trigger to
 * explain them, those were reached by a foreign key and shown to nobody, which refuses the set.
 */
export async function countingOtherRows<Result>(
  viewer: Viewer,
  { changes, rowWrites, mayMissRows }: { changes: Change[]; rowWrites: number; mayMissRows: boolean },
  write: () => Promise<Result>,
): Promise<{ result: Result; otherRows?: number }> {
  const firesTriggers = changes.some(({ triggers }) => triggers);
  const before = firesTriggers || mayMissRows ? await countRowsWritten(viewer) : undefined;
  const result = await write();
  if (before === undefined) return { result };

  const otherRows = Math.max(0, ((await countRowsWritten(viewer)) ?? 0) - before - rowWrites);
  if (firesTriggers) return { result, otherRows };
  if (otherRows === 0) return { result };

  throw new CountersignError(
    'forbidden',
    'This would also change rows that a row policy of the database hides from Countersign. Nothing was written.',
  );
}
