import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Sql } from '../driver.ts';
import { findByIds, keyOf, parseIds, selectRecords } from '../query/by-key.ts';
import { allOf, anyOf, hasKeyAmong, holdsValues, rootOf } from '../query/clauses.ts';
import { belongsTo } from '../query/list.ts';
import type { BeforeWrite, FoundRecord } from '../records.ts';
import type { Hop, Link, Table } from '../schema/table.ts';
import { columnFor, linkFor, recordNotFound, tableFor, type Viewer } from '../viewer.ts';
import { deleteAudited, insertAudited, refuseTooMany, updateAudited } from './mutations.ts';
import { prepareCreation, prepareUpdate } from './prepare.ts';
import type { Writing } from './statements.ts';
import { type Attempt, attemptWrite } from './violations.ts';

export interface LinkRequest {
  collection: string;
  parentId: string;
  relation: string;
}

/** Linking twice is no error, and makes one link. */
export function associate(
  viewer: Viewer,
  request: LinkRequest,
  targetId: string,
  beforeWrite: BeforeWrite,
): Promise<void> {
  const { parentTable, link, table } = resolve(viewer, request, 'create');
  const attempt: Attempt = { table, values: {} };

  return attemptWrite(viewer, attempt, async (writing) => {
    const parent = await findOne(writing, parentTable, request.parentId);
    const target = await findOne(writing, link.target.table, targetId);
    const values = linkingValues(link, parent, target);

    if (Object.values(values).includes(null)) {
      const message = `The records cannot be linked: the field that ${quoted(link.name)} refers to is empty.`;
      throw new CountersignError('constraint_violation', message);
    }

    if (link.through) {
      attempt.values = prepareCreation(table, values);
      const existing = await joinRows(writing, [values]);
      await (existing.length > 0 ? beforeWrite([]) : insertAudited(writing, attempt.values, beforeWrite));
    } else {
      const holder = link.type === 'many-to-one' ? parent : target;
      attempt.id = holder.id;
      attempt.values = prepareUpdate(table, changedOnly(table, holder, values));
      await updateAudited(writing, [holder], attempt.values, beforeWrite);
    }
  });
}

/** Removes rows of a join table or empties a foreign key. The linked records themselves always stay. */
export function dissociate(
  viewer: Viewer,
  request: LinkRequest,
  targetIds: string[],
  beforeWrite: BeforeWrite,
): Promise<number> {
  const { parentTable, link, table } = resolve(viewer, request, 'delete');
  const values = link.through ? undefined : prepareUpdate(table, emptied(table, link));
  refuseTooMany(targetIds);

  return attemptWrite(viewer, { table, values }, async (writing) => {
    const parent = await findOne(writing, parentTable, request.parentId);
    const targets = await linkedTargets(writing, link, { table: parentTable, record: parent }, targetIds);

    if (targets.length === 0) {
      await beforeWrite([]);
    } else if (values) {
      await updateAudited(writing, link.type === 'many-to-one' ? [parent] : targets, values, beforeWrite);
    } else {
      const rows = await joinRows(
        writing,
        targets.map((target) => linkingValues(link, parent, target)),
      );

      return deleteAudited(writing, rows, beforeWrite);
    }

    return targets.length;
  });
}

/** `table` is the one that holds the link, and so the one that the user must be allowed to change. */
function resolve(
  viewer: Viewer,
  { collection, relation }: LinkRequest,
  joinPermission: 'create' | 'delete',
): { parentTable: Table; link: Link; table: Table } {
  const parentTable = tableFor(viewer, collection, 'read');
  const link = linkFor(viewer, parentTable, relation);
  const holder = link.type === 'many-to-one' ? parentTable : (link.through ?? link.target).table;

  return {
    parentTable,
    link,
    table: tableFor(viewer, holder.name, link.through ? joinPermission : 'update'),
  };
}

async function findOne(writing: Writing, table: Table, id: string): Promise<FoundRecord> {
  const locks = table === writing.table;
  const [record] = await findByIds(writing.viewer, writing.transaction, { table, ids: [id], locks });
  if (!record) throw recordNotFound(table, id);

  return record;
}

function linkedTargets(
  writing: Writing,
  link: Link,
  parent: { table: Table; record: FoundRecord },
  ids: string[],
): Promise<FoundRecord[]> {
  const { viewer, transaction } = writing;
  const { table } = link.target;
  const hasKey = hasKeyAmong(viewer.driver.dialect, rootOf(table), parseIds(table, ids));
  const where = allOf([
    hasKey,
    belongsTo(viewer, { table: parent.table, key: keyOf(parent.table, parent.record.values) }, link),
  ]);

  return selectRecords(viewer, transaction, { table, where, locks: table === writing.table });
}

function joinRows({ viewer, transaction, table }: Writing, links: Values[]): Promise<FoundRecord[]> {
  const holds = (values: Values): Sql => {
    const columns = Object.keys(values).map((name) => columnFor(table, name));

    return holdsValues(viewer.driver.dialect, rootOf(table), columns, Object.values(values));
  };

  return selectRecords(viewer, transaction, { table, where: anyOf(links.map(holds)), locks: true });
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
