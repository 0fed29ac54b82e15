import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { findByIds, keyOf, MAX_KEYS } from '../query/by-key.ts';
import type { BeforeWrite, FoundRecord } from '../records.ts';
import type { Table } from '../schema/table.ts';
import { formatId } from '../values/ids.ts';
import { recordNotFound, tableFor, type Viewer } from '../viewer.ts';
import { prepareCreation, prepareUpdate } from './prepare.ts';
import { deleteRows, insertRow, readBackInScope, updateRows, type Writing } from './statements.ts';
import { attemptWrite } from './violations.ts';

export async function createRecord(
  viewer: Viewer,
  request: { collection: string; values: Values },
  beforeWrite: BeforeWrite,
): Promise<FoundRecord> {
  const table = tableFor(viewer, request.collection, 'create');
  const values = prepareCreation(table, request.values);
  const record = await attemptWrite(viewer, { table, values }, (writing) =>
    insertAudited(writing, values, beforeWrite),
  );

  return shownToWriter(viewer, table, record, values);
}

export async function updateRecord(
  viewer: Viewer,
  request: { collection: string; id: string; values: Values },
  beforeWrite: BeforeWrite,
): Promise<FoundRecord> {
  const { id } = request;
  const table = tableFor(viewer, request.collection, 'update');
  const values = prepareUpdate(table, request.values);

  const record = await attemptWrite(viewer, { table, id, values }, async (writing) => {
    const found = await findByIds(viewer, writing.transaction, { table, ids: [id], locks: true });
    if (found.length === 0) throw recordNotFound(table, id);

    return updateAudited(writing, found, values, beforeWrite);
  });

  return shownToWriter(viewer, table, record, values);
}

export function deleteRecords(
  viewer: Viewer,
  { collection, ids }: { collection: string; ids: string[] },
  beforeWrite: BeforeWrite,
): Promise<number> {
  const table = tableFor(viewer, collection, 'delete');
  refuseTooMany(ids);

  return attemptWrite(viewer, { table }, async (writing) => {
    const found = await findByIds(viewer, writing.transaction, { table, ids, locks: true });

    return deleteAudited(writing, found, beforeWrite);
  });
}

export function refuseTooMany(ids: string[]): void {
  if (ids.length > MAX_KEYS) {
    throw new CountersignError('invalid_input', `One call takes at most ${MAX_KEYS} record ids.`);
  }
}

export async function insertAudited(
  writing: Writing,
  values: Values,
  beforeWrite: BeforeWrite,
): Promise<FoundRecord> {
  const { table } = writing;
  const givenKey = keyOf(table, values);
  const known = givenKey.includes(null) ? {} : { recordId: formatId(table.key, givenKey) };
  await beforeWrite([{ collection: table.name, ...known, after: values }]);

  return readBackInScope(writing, [await insertRow(writing, values)]);
}

/** Gives locked records the same values, and returns the first as it then is. */
export async function updateAudited(
  writing: Writing,
  records: FoundRecord[],
  values: Values,
  beforeWrite: BeforeWrite,
): Promise<FoundRecord> {
  const { table } = writing;
  await beforeWrite(
    records.map((record) => ({
      collection: table.name,
      recordId: record.id,
      before: pick(record.values, Object.keys(values)),
      after: values,
    })),
  );

  const keys = records.map((record) => keyOf(table, record.values));
  await updateRows(writing, keys, values);

  return readBackInScope(writing, keys);
}

export async function deleteAudited(
  writing: Writing,
  records: FoundRecord[],
  beforeWrite: BeforeWrite,
): Promise<number> {
  const { table } = writing;
  await beforeWrite(
    records.map(({ id, values }) => ({ collection: table.name, recordId: id, before: values })),
  );

  return deleteRows(
    writing,
    records.map((record) => keyOf(table, record.values)),
  );
}

/** A role that may write but not read gets back only what it wrote. */
function shownToWriter({ grants }: Viewer, table: Table, record: FoundRecord, written: Values): FoundRecord {
  if (grants.can(table.name, 'read')) return record;

  return { id: record.id, values: pick(record.values, Object.keys(written)) };
}

function pick(values: Values, names: string[]): Values {
  return Object.fromEntries(names.map((name) => [name, values[name] ?? null]));
}
