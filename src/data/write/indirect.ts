import type { Column } from '../../db/description.ts';
import type { Sql } from '../../db/sql.ts';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import type { IndirectWrite } from '../change-set.ts';
import { quoted } from '../choices.ts';
import { findByIds, keyOf, MAX_KEYS, parseIds, selectRecords } from '../query/by-key.ts';
import { allOf, anyOf, hasKeyAmong, holdsValues, rootOf } from '../query/clauses.ts';
import { belongsTo } from '../query/list.ts';
import type { FoundRecord } from '../records.ts';
import type { Hop, Link, Table } from '../schema/table.ts';
import { columnFor, linkFor, recordNotFound, tableFor, type Viewer } from '../viewer.ts';
import type { CheckedWrite, Deletion, Update } from './check.ts';
import { prepareCreation, prepareUpdate } from './prepare.ts';

type Association = Extract<IndirectWrite, { kind: 'associate' }>;
type Dissociation = Extract<IndirectWrite, { kind: 'dissociate' }>;

/** The writes of single rows that an indirect one comes to. It locks the rows that they will write. */
export async function resolveIndirect(viewer: Viewer, write: IndirectWrite): Promise<CheckedWrite[]> {
  if (write.kind === 'associate') return associate(viewer, write);
  if (write.kind === 'dissociate') return dissociate(viewer, write);

  const table = tableFor(viewer, write.collection, 'delete');
  refuseTooMany(write.ids);

  return deletionsOf(
    table,
    await findByIds(viewer, { table, ids: write.ids, columns: table.key, locks: true }),
  );
}

/** Linking twice is no error, and makes one link. */
async function associate(viewer: Viewer, request: Association): Promise<CheckedWrite[]> {
  const { parentTable, link, table } = resolve(viewer, request, 'create');
  const parent = await findOne(viewer, parentTable, request.id, table);
  const target = await findOne(viewer, link.target.table, request.targetId, table);
  const values = linkingValues(link, parent, target);

  if (Object.values(values).includes(null)) {
    const message = `The records cannot be linked: the field that ${quoted(link.name)} refers to is empty.`;
    throw new CountersignError('constraint_violation', message);
  }

  if (link.through) {
    const prepared = prepareCreation(table, values);
    const existing = await joinRows(viewer, table, [values]);

    return existing.length > 0 ? [] : [{ kind: 'create', table, values: prepared, links: {} }];
  }

  const holder = link.type === 'many-to-one' ? parent : target;

  return updatesOf(table, [holder], prepareUpdate(table, changedOnly(table, holder, values)));
}

/** Removes rows of a join table or empties a foreign key. The linked records themselves always stay. */
async function dissociate(viewer: Viewer, request: Dissociation): Promise<CheckedWrite[]> {
  const { parentTable, link, table } = resolve(viewer, request, 'delete');
  const values = link.through ? undefined : prepareUpdate(table, emptied(table, link));
  refuseTooMany(request.targetIds);

  const parent = await findOne(viewer, parentTable, request.id, table);
  const targetTable = link.target.table;
  const where = allOf([
    hasKeyAmong(viewer.driver.dialect, rootOf(targetTable), parseIds(targetTable, request.targetIds)),
    belongsTo(viewer, { table: parentTable, key: keyOf(parentTable, parent.values) }, link),
  ]);
  const targets = await selectRecords(viewer, {
    table: targetTable,
    columns: linkingColumns(targetTable),
    where,
    locks: targetTable === table,
  });

  if (targets.length === 0) return [];
  if (values) return updatesOf(table, link.type === 'many-to-one' ? [parent] : targets, values);

  const links = targets.map((target) => linkingValues(link, parent, target));

  return deletionsOf(table, await joinRows(viewer, table, links));
}

function refuseTooMany(ids: string[]): void {
  if (ids.length > MAX_KEYS) {
    throw new CountersignError('invalid_input', `One call takes at most ${MAX_KEYS} record ids.`);
  }
}

function updatesOf(table: Table, records: FoundRecord[], values: Values): Update[] {
  return records.map(({ id }) => ({
    kind: 'update',
    table,
    id,
    values,
    links: {},
    increments: {},
    expected: {},
  }));
}

function deletionsOf(table: Table, records: FoundRecord[]): Deletion[] {
  return records.map(({ id }) => ({ kind: 'delete', table, id, expected: {}, isJoint: true }));
}

/** `table` is the one that holds the link, and so the one that the user must be allowed to change. */
function resolve(
  viewer: Viewer,
  { collection, relation }: Association | Dissociation,
  joinPermission: 'create' | 'delete',
): { parentTable: Table; link: Link; table: Table } {
  const parentTable = tableFor(viewer, collection, 'read');
  const link = linkFor(viewer, parentTable, relation);
  if (link.onlyFollowedBecause) {
    const problem = `The relation ${quoted(link.name)} ${link.onlyFollowedBecause}.`;
    throw new CountersignError('invalid_input', `${problem} Update the field that holds it instead.`);
  }

  const holder = link.type === 'many-to-one' ? parentTable : (link.through ?? link.target).table;

  return {
    parentTable,
    link,
    table: tableFor(viewer, holder.name, link.through ? joinPermission : 'update'),
  };
}

/** The key, and the columns by which the table's relations hold. */
function linkingColumns({ key, links }: Table): Column[] {
  const near = [...links.values()].flatMap((link) =>
    (link.through ?? link.target).pairs.map((pair) => pair.near),
  );

  return [...new Set([...key, ...near])];
}

async function findOne(viewer: Viewer, table: Table, id: string, written: Table): Promise<FoundRecord> {
  const [record] = await findByIds(viewer, {
    table,
    ids: [id],
    columns: linkingColumns(table),
    locks: table === written,
  });
  if (!record) throw recordNotFound(table, id);

  return record;
}

function joinRows(viewer: Viewer, table: Table, links: Values[]): Promise<FoundRecord[]> {
  const holds = (values: Values): Sql => {
    const columns = Object.keys(values).map((name) => columnFor(table, name));

    return holdsValues(viewer.driver.dialect, rootOf(table), columns, Object.values(values));
  };

  return selectRecords(viewer, { table, columns: table.key, where: anyOf(links.map(holds)), locks: true });
}

/** The foreign-key values that the link's holder needs in order to tie the two records. */
function linkingValues(link: Link, parent: FoundRecord, target: FoundRecord): Values {
  const toParent = ({ pairs }: Hop): Values =>
    Object.fromEntries(pairs.map(({ near, far }) => [far.name, parent.values[near.name] ?? null]));
  const toTarget = ({ pairs }: Hop): Values =>
    Object.fromEntries(pairs.map(({ near, far }) => [near.name, target.values[far.name] ?? null]));

  if (link.through) return { ...toParent(link.through), ...toTarget(link.target) };

  return link.type === 'many-to-one' ? toTarget(link.target) : toParent(link.target);
}

/** A foreign key may share a column, such as a tenant's id, with its table's key. That column stays as it is. */
function changedOnly(table: Table, holder: FoundRecord, values: Values): Values {
  const kept = table.key.filter(({ name }) => holder.values[name] === values[name]).map(({ name }) => name);
  const changed = Object.entries(values).filter(([name]) => !kept.includes(name));

  return changed.length > 0 ? Object.fromEntries(changed) : values;
}

/** One NULL is enough to end a composite link. Where no column may be NULL, the update's own check says so. */
function emptied(table: Table, link: Link): Values {
  const columns = link.target.pairs.map(({ near, far }) => (link.type === 'many-to-one' ? near : far));
  const nullable = columns.filter((column) => column.isNullable && !table.key.includes(column));

  return Object.fromEntries((nullable.length > 0 ? nullable : columns).map(({ name }) => [name, null]));
}
