import type { Value, Values } from '../../definition/value.ts';
import type { LinkPart } from '../change-set.ts';
import { findByIds, keyOf, toRecord } from '../query/by-key.ts';
import type { FoundRecord } from '../records.ts';
import { type Table, withHiddenFields } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import { alikeFrom } from './alike.ts';
import type { Creation, Update } from './check.ts';
import type { LocatedWrite, RowWrite } from './locate.ts';
import { encodeAll, roundAll } from './prepare.ts';
import { lostRow, skippedWrite } from './refusals.ts';
import { deleteRows, insertRow, updateRow, updateRows } from './statements.ts';
import type { Attempt } from './violations.ts';

/** What the database said of the statements. Only reading back tells what became of the rows. */
export interface Executed {
  newIds: Map<Creation, string>;
  /** The rows of which an update was said to touch nothing. */
  untouched: Set<FoundRecord>;
}

/** Sends the writes in their order. `onAttempt` learns of each, so that a failure can be put down to it. */
export async function execute(
  viewer: Viewer,
  writes: LocatedWrite[],
  onAttempt: (attempt: Attempt) => void,
): Promise<Executed> {
  const executed: Executed = { newIds: new Map(), untouched: new Set() };
  const named = new Map<string, { table: Table; record: FoundRecord }>();
  const deleted = new Set<FoundRecord>();

  /** A new row is known by its key alone until a link asks for more. */
  async function valueOfPart(part: LinkPart): Promise<Value> {
    if (typeof part === 'string') return part;

    const source = named.get(part.created);
    if (source && !Object.hasOwn(source.record.values, part.field)) {
      const [record] = await findByIds(viewer, { table: source.table, ids: [source.record.id] });
      if (!record) throw lostRow(viewer, source.table);
      source.record = record;
    }

    return source?.record.values[part.field] ?? null;
  }

  async function valuesOf({ table, values, links }: Creation | Update): Promise<Values> {
    let linked: Values = {};

    for (const [name, parts] of Object.entries(links)) {
      const pieces: Value[] = [];
      for (const part of parts) pieces.push(await valueOfPart(part));
      linked = { ...linked, [name]: pieces.length === 1 ? (pieces[0] ?? null) : pieces.map(asText).join('') };
    }

    return { ...values, ...encodeAll(table, roundAll(table, linked)) };
  }

  async function sendTogether(index: number, first: RowWrite, alike: RowWrite[]): Promise<void> {
    const { table } = first;
    const keys = alike.map(({ row }) => keyOf(table, row.values));
    if (first.kind === 'delete') {
      onAttempt({ index, table });
      for (const { row } of alike) deleted.add(row);

      return deleteRows(viewer, table, keys);
    }

    const { values, increments } = first;
    onAttempt({ index, table, values, incremented: Object.keys(increments) });
    const count = await updateRows(viewer, table, keys, { values, increments });
    if (count < keys.length) for (const { row } of alike) executed.untouched.add(row);
  }

  let sentUpTo = 0;
  for (const [index, write] of writes.entries()) {
    if (index < sentUpTo) continue;

    const { table } = write;
    const alike = alikeFrom(writes, index);

    if (write.kind === 'create') {
      const values = await valuesOf(write);
      const { hidden } = write;
      onAttempt({ index, table, values });

      const key = await insertRow(viewer, hidden ? withHiddenFields(table) : table, { ...values, ...hidden });
      if (!key) throw skippedWrite('create', table);

      const record = toRecord(table, key);
      executed.newIds.set(write, record.id);
      if (write.as !== undefined) named.set(write.as, { table, record });
    } else if (alike) {
      await sendTogether(index, write, alike);
      sentUpTo = index + alike.length;
    } else if (write.kind === 'update') {
      const { id, row, increments } = write;
      const values = await valuesOf(write);
      onAttempt({ index, table, id, values, incremented: Object.keys(increments) });

      const count = await updateRow(viewer, table, keyOf(table, row.values), { values, increments });
      if (count === 0) executed.untouched.add(row);
    } else if (!deleted.has(write.row)) {
      const rows = write.isJoint ? jointRows(writes, write) : [write.row];
      onAttempt({ index, table, id: write.isJoint ? undefined : write.id });

      const keys = rows.map((row) => keyOf(table, row.values));
      await deleteRows(viewer, table, keys);
      for (const row of rows) deleted.add(row);
    }
  }

  return executed;
}

function jointRows(writes: LocatedWrite[], { table }: RowWrite): FoundRecord[] {
  return writes.flatMap((write) =>
    write.kind === 'delete' && write.isJoint && write.table === table ? [write.row] : [],
  );
}

function asText(value: Value): string {
  if (value === null) return '';

  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
