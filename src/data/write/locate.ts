import { isDeepStrictEqual } from 'node:util';
import type { Column } from '../../db/description.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { findByIds } from '../query/by-key.ts';
import type { FoundRecord } from '../records.ts';
import { type Table, withHiddenFields } from '../schema/table.ts';
import { canonicalId } from '../values/ids.ts';
import { recordNotFound, type Viewer } from '../viewer.ts';
import { type CheckedWrite, type Creation, type Deletion, fieldsOf, type Update } from './check.ts';
import { mayCascade } from './consequences.ts';
import type { Reading } from './referring-rows.ts';

/** `row` is as it was before the set's first write, and is one object for all the writes of that row. */
export type RowWrite = (Update | Deletion) & { row: FoundRecord };
export type LocatedWrite = Creation | RowWrite;

/** The tables come in one order, so that two sets take their locks in the same one. */
export function byTable<Item extends { table: Table }>(items: Item[]): [Table, Item[]][] {
  const groups = new Map<Table, Item[]>();

  for (const item of items) {
    const group = groups.get(item.table);
    if (group) group.push(item);
    else groups.set(item.table, [item]);
  }

  return [...groups].sort(([one], [other]) => (one.name < other.name ? -1 : 1));
}

/** The key, and what the updates write or expect. */
function columnsOfUpdates(table: Table, writes: (Update | Deletion)[]): Column[] {
  const names = writes.flatMap((write) =>
    write.kind === 'update' ? [...fieldsOf(write), ...Object.keys(write.expected)] : [],
  );

  return columnsWithKey(table, names);
}

export function columnsWithKey(table: Table, names: string[]): Column[] {
  return [...new Set([...table.key, ...names.flatMap((name) => table.columns.get(name) ?? [])])];
}

/** Finds the row of each update and deletion, a table at a time. One that is missing refuses the set. */
export async function locate(
  viewer: Viewer,
  writes: CheckedWrite[],
  { locks, allowance }: Reading,
): Promise<LocatedWrite[]> {
  const rowWrites = new Map<CheckedWrite, RowWrite>();

  for (const [table, group] of byTable(writes.filter((write) => write.kind !== 'create'))) {
    const locksOutChildren = group.some((write) => mayCascade(viewer, write));
    const find = (ids: string[], columns?: Column[]) =>
      findByIds(viewer, {
        table: columns ? table : withHiddenFields(table),
        ids,
        columns,
        locks,
        locksOutChildren,
        allowance,
      });
    const idsOf = (kind: string): string[] =>
      group.filter((write) => write.kind === kind).map(({ id }) => id);
    const columns = columnsOfUpdates(table, group);
    const rows = [...(await find(idsOf('update'), columns)), ...(await find(idsOf('delete')))];
    const found = new Map(rows.map((row) => [row.id, row]));

    for (const write of group) {
      // A collation can make two spellings one record, which only the database can tell.
      const row =
        found.get(write.id) ??
        found.get(canonicalId(table.key, write.id)) ??
        (await find([write.id], write.kind === 'update' ? columns : undefined))[0];
      if (!row) throw recordNotFound(table, write.id);

      const shared = found.get(row.id) ?? row;
      if (shared !== row) shared.values = { ...row.values, ...shared.values };
      found.set(row.id, shared);
      rowWrites.set(write, { ...write, id: row.id, row: shared });
    }
  }

  const located = writes.map((write) => rowWrites.get(write) ?? (write as Creation));
  refuseUpdatesOfDeleted(located);

  return located;
}

function refuseUpdatesOfDeleted(writes: LocatedWrite[]): void {
  const deleted = new Set<FoundRecord>();

  for (const write of writes) {
    if (write.kind === 'delete') deleted.add(write.row);
    if (write.kind !== 'update' || !deleted.has(write.row)) continue;

    const record = `The record ${quoted(write.id)} of ${quoted(write.table.name)}`;
    throw new CountersignError('invalid_input', `${record} cannot be updated after it is deleted.`);
  }
}

export function isStale(write: LocatedWrite): boolean {
  if (write.kind === 'create') return false;

  const differs = ([name, value]: [string, unknown]): boolean =>
    !isDeepStrictEqual(write.row.values[name], value);

  return (
    Object.entries(write.expected).some((field) => !write.table.columns.has(field[0]) || differs(field)) ||
    (write.kind === 'delete' && Object.entries(write.hidden ?? {}).some(differs))
  );
}
