import { isDeepStrictEqual } from 'node:util';
import type { Column, Kind } from '../../db/description.ts';
import type { Change, Written } from '../change-set.ts';
import { findByIds } from '../query/by-key.ts';
import { OWNER } from '../query/filter.ts';
import type { FoundRecord } from '../records.ts';
import { type Table, withHiddenFields } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import { readBackAlong } from './along.ts';
import type { Executed } from './execute.ts';
import { expectedChange, type Forecast, pick } from './forecast.ts';
import { byTable, columnsWithKey } from './locate.ts';
import type { Plan } from './plan.ts';
import { lostRow, skippedWrite } from './refusals.ts';

/** The database keeps a value of these kinds exactly as it is given, and equal text means an equal value. */
export const EXACT_KINDS: ReadonlySet<Kind | undefined> = new Set<Kind>([
  'text',
  'enum',
  'uuid',
  'integer',
  'decimal',
  'boolean',
  'date',
]);

/** A role that may write but not read gets back only what it wrote. */
function shownToWriter({ grants }: Viewer, { table, after }: Forecast, record: FoundRecord): FoundRecord {
  return grants.can(table.name, 'read')
    ? record
    : { id: record.id, values: pick(record.values, Object.keys(after)) };
}

/** A link or a row of no collection that is put back. There may be no key, and no right, to read it by. */
function returnsAlong({ write }: Forecast): boolean {
  return write.kind === 'create' && write.restores?.causedBy !== undefined;
}

/** Says what became of each row. One that was skipped, or has left the writer's scope, refuses the set. */
export async function readBack(
  viewer: Viewer,
  plan: Plan,
  executed: Executed,
  { readsWhole, otherRows }: { readsWhole: boolean; otherRows?: number },
): Promise<Required<Pick<Written, 'changes' | 'created' | 'records'>>> {
  const { forecasts } = plan;
  const rows = await currentRows(
    viewer,
    forecasts.filter((entry) => !returnsAlong(entry)),
    executed,
    readsWhole,
  );
  const created: [string, FoundRecord][] = [];
  const records: FoundRecord[] = [];

  const own = forecasts.map((entry): Change => {
    const { table, write } = entry;
    const row = rows.get(entry);
    if (write.kind === 'delete') return deletion(entry, write.row, row);
    if (returnsAlong(entry)) return expectedChange(entry);
    if (!row)
      throw lostRow(viewer, table, write.kind === 'update' && forecasts.length > 1 ? write.id : undefined);

    const shown = shownToWriter(viewer, entry, row);
    records.push(shown);

    if (write.kind === 'update') {
      if (wasSkipped(entry, write.row, row, executed)) throw skippedWrite('update', table, row.id);

      return { ...expectedChange(entry), after: pick(row.values, Object.keys(entry.after)) };
    }
    if (write.as !== undefined) created.push([write.as, shown]);

    return { collection: table.name, recordId: row.id, after: shown.values };
  });

  return {
    changes: await withConsequences(viewer, plan, own, otherRows),
    created: Object.fromEntries(created),
    records,
  };
}

/** Adds to the set's own rows the triggers that they fired, and the rows that went along. */
async function withConsequences(
  viewer: Viewer,
  plan: Plan,
  own: Change[],
  otherRows?: number,
): Promise<Change[]> {
  const firesTriggers = plan.changes.some(({ triggers }) => triggers);
  if (!firesTriggers && plan.along.length === 0) return own;

  const kept = own.filter(({ isSoftDelete }) => isSoftDelete);
  const along = await readBackAlong(viewer, plan.along, plan.changes.slice(own.length), {
    kept,
    firesTriggers,
  });
  const changes = own.map((change, index) => ({ ...plan.changes[index], ...change })).concat(along);
  const first = changes.find(({ triggers }) => triggers);

  return changes.map((change) =>
    change === first && otherRows !== undefined ? { ...change, changedByTriggers: otherRows } : change,
  );
}

async function currentRows(
  viewer: Viewer,
  forecasts: Forecast[],
  { newIds }: Executed,
  readsWhole: boolean,
): Promise<Map<Forecast, FoundRecord>> {
  const rows = new Map<Forecast, FoundRecord>();
  const idOf = ({ write }: Forecast): string =>
    write.kind === 'create' ? (newIds.get(write) ?? '') : write.id;

  async function read(reader: Viewer, table: Table, entries: Forecast[], columns?: Column[]): Promise<void> {
    const records = await findByIds(reader, { table, ids: entries.map(idOf), columns });
    const found = new Map(records.map((record) => [record.id, record]));

    for (const entry of entries) {
      let row = found.get(idOf(entry));
      // The database may spell a given key in its own way.
      if (!row && entry.write.kind === 'create')
        [row] = await findByIds(reader, { table, ids: [idOf(entry)] });
      if (row) rows.set(entry, row);
    }
  }

  for (const [table, entries] of byTable(forecasts)) {
    const kept = entries.filter(({ write }) => write.kind !== 'delete');
    const keptIds = new Set(kept.map(idOf));
    // A later creation may have taken a deleted row's id.
    const deleted = entries.filter((entry) => entry.write.kind === 'delete' && !keptIds.has(idOf(entry)));

    const updated = readsWhole ? [] : kept.filter(({ write }) => write.kind === 'update');
    const written = updated.flatMap(({ after }) => Object.keys(after));

    await read(viewer, table, updated, columnsWithKey(table, written));
    await read(
      viewer,
      table,
      kept.filter(({ write }) => readsWhole || write.kind === 'create'),
    );
    await read({ ...viewer, grants: OWNER }, withHiddenFields(table), deleted);
  }

  return rows;
}

/** A trigger skips an update by dropping it, or by putting the old values back. */
function wasSkipped(
  { table, after, linked }: Forecast,
  before: FoundRecord,
  now: FoundRecord,
  { untouched }: Executed,
): boolean {
  const names = Object.keys(after);
  const differs = (name: string): boolean => !isDeepStrictEqual(after[name], now.values[name]);
  const isAsBefore = names.every((name) => isDeepStrictEqual(before.values[name], now.values[name]));

  if (untouched.has(before)) return isAsBefore || names.some(differs);

  return (
    isAsBefore &&
    names.some((name) => EXACT_KINDS.has(table.columns.get(name)?.kind) && !linked.has(name) && differs(name))
  );
}

function deletion(entry: Forecast, before: FoundRecord, survivor: FoundRecord | undefined): Change {
  const { table, after: updated } = entry;
  if (!survivor) return expectedChange(entry);

  const changed = Object.keys(survivor.values).filter(
    (name) => !isDeepStrictEqual(before.values[name], survivor.values[name]),
  );
  const isMarked = changed.some((name) => !Object.hasOwn(updated, name));
  if (!isMarked) throw skippedWrite('delete', table, before.id);

  const visible = changed.filter((name) => table.columns.has(name));

  return { ...expectedChange(entry), after: pick(survivor.values, visible), isSoftDelete: true };
}
