import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import { countInDigits } from '../../definition/counts.ts';
import {
  type Filter,
  type FilterLeaf,
  isOnRelation,
  leavesOf,
  RELATED_FILTER_RULE,
  type RelationLeaf,
  relatedFilterOf,
} from '../../definition/filter.ts';
import { CountersignError, hasCode } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { assertUnmasked, maskOn } from '../masks.ts';
import type { Grants } from '../records.ts';
import { isToOne, type Link } from '../schema/table.ts';
import {
  assertJoinable,
  columnFor,
  firstHop,
  linkFor,
  timeZoneOf,
  type Viewer,
  visibleLinks,
} from '../viewer.ts';
import { allOf, anyOf, below, columnName, joinCondition, NEVER, type Source, tableName } from './clauses.ts';
import { conditionOn, holdsForNull } from './condition.ts';

const MAX_LEAVES = 200;
const MAX_VALUES = 5000;

/** Scopes and segments are written by the project's owner, and see every collection whole. */
export const OWNER: Grants = { can: () => true, scope: () => undefined };
export const READS_ALL: Grants = { can: (_, permission) => permission === 'read', scope: () => undefined };

export function callerCondition(viewer: Viewer, source: Source, filter: Filter | undefined): Sql | undefined {
  if (!filter) return undefined;

  const leaves = leavesOf(filter);
  if (leaves.length > MAX_LEAVES || leaves.flatMap((leaf) => leaf.value).length > MAX_VALUES) {
    const limits = `${MAX_LEAVES} conditions and ${countInDigits(MAX_VALUES)} values`;
    throw new CountersignError('invalid_input', `A filter holds at most ${limits}.`);
  }

  return combine(filter, (leaf) => leafCondition(viewer, source, leaf));
}

/** No caller's zone moves the days of a scope or a segment. */
function asOwner(viewer: Viewer): Viewer {
  return { ...viewer, timeZone: undefined, grants: { ...OWNER, timeZone: viewer.grants.timeZone } };
}

/** The owner's filters may name a field that is hidden from the user's role. */
function asOwners({ schema }: Viewer, source: Source): Source {
  const table = schema.ownersTables?.get(source.table.name);

  return table ? { ...source, table } : source;
}

export function ownerCondition(viewer: Viewer, source: Source, filter: Filter | undefined): Sql | undefined {
  return filter && combine(filter, (leaf) => leafCondition(asOwner(viewer), asOwners(viewer, source), leaf));
}

export function scopeCondition(viewer: Viewer, source: Source): Sql | undefined {
  const { name } = source.table;
  const scope = viewer.grants.scope(name);
  if (!scope) return undefined;

  try {
    return combine(scope, (leaf) => scopeLeaf(asOwner(viewer), asOwners(viewer, source), leaf));
  } catch (cause) {
    if (!hasCode(cause, 'invalid_input')) throw cause;

    const message = `Your role's scope on ${quoted(name)} does not fit the database. An admin needs to fix it.`;
    throw new CountersignError('forbidden', message, { cause });
  }
}

/** `from … where …` for the rows in scope that a link leads to from the current row of `source`. */
export function relatedRows(viewer: Viewer, source: Source, link: Link): { target: Source; clause: Sql } {
  assertJoinable(link);

  const tables: Sql[] = [];
  const conditions: (Sql | undefined)[] = [];
  let target = source;

  for (const hop of link.through ? [link.through, link.target] : [link.target]) {
    const far = below(target, hop.table);
    tables.push(tableName(far));
    conditions.push(joinCondition(target, far, hop), scopeCondition(viewer, far));
    target = far;
  }

  return { target, clause: sql`from ${sql.join(tables)} where ${allOf(conditions)}` };
}

/** A scope fails closed: a null value, such as a tag that the user lacks, matches no row. */
function scopeLeaf(owner: Viewer, source: Source, leaf: FilterLeaf): Sql {
  const { operator, value } = leaf;

  if (isOnRelation(leaf)) {
    const hasNull = leavesOf(leaf).some((each) => [each.value].flat().includes(null));

    return hasNull ? NEVER : leafCondition(owner, source, leaf);
  }
  if (operator === 'In' && Array.isArray(value)) {
    return leafCondition(owner, source, { ...leaf, value: value.filter((item) => item !== null) });
  }

  return [value].flat().includes(null) ? NEVER : leafCondition(owner, source, leaf);
}

function combine(filter: Filter, translate: (leaf: FilterLeaf) => Sql): Sql {
  if (!('aggregator' in filter)) return translate(filter);

  const conditions = filter.conditions.map((condition) => combine(condition, translate));

  return filter.aggregator === 'And' ? allOf(conditions) : anyOf(conditions);
}

/** A related record that is out of scope counts as no record, so a filter learns nothing about it. */
function leafCondition(viewer: Viewer, source: Source, leaf: FilterLeaf): Sql {
  const { table } = source;
  const hop = firstHop(viewer, table, leaf.field);

  if (hop) {
    const { target, clause } = relatedRows(viewer, source, hop.link);
    const matches = sql`exists (select 1 ${clause} and ${leafCondition(viewer, target, { ...leaf, field: hop.rest })})`;
    const holdsForNone = isOnRelation(leaf) ? leaf.operator === 'HasNone' : holdsForNull(leaf);

    return isToOne(hop.link) && holdsForNone
      ? anyOf([matches, sql`not exists (select 1 ${clause})`])
      : matches;
  }
  if (isOnRelation(leaf)) return relationCondition(viewer, source, leaf);

  if (!table.columns.has(leaf.field) && visibleLinks(viewer, table).some(({ name }) => name === leaf.field)) {
    const problem = `${quoted(leaf.field)} is a relation. Test it with the operator Has or HasNone,`;
    throw new CountersignError(
      'invalid_input',
      `${problem} or name one of its fields as ${leaf.field}:FIELD.`,
    );
  }

  const column = columnFor(table, leaf.field);
  const isLookup = leaf.operator === 'Equal' && maskOn(viewer, table, column)?.lookup;
  if (!isLookup) assertUnmasked(viewer, table, column, 'filtered on');

  return conditionOn(
    {
      dialect: viewer.driver.dialect,
      now: viewer.now,
      timeZone: timeZoneOf(viewer),
      column,
      name: columnName(source, column),
    },
    leaf,
  );
}

function relationCondition(viewer: Viewer, source: Source, leaf: RelationLeaf): Sql {
  const { target, clause } = relatedRows(viewer, source, linkFor(viewer, source.table, leaf.field));
  const filter = relatedFilterOf(leaf);
  if (filter === false)
    throw new CountersignError('invalid_input', `${leaf.operator} ${RELATED_FILTER_RULE}.`);

  const condition = allOf([filter && combine(filter, (each) => leafCondition(viewer, target, each))]);
  const exists = sql`exists (select 1 ${clause} and ${condition})`;

  return leaf.operator === 'Has' ? exists : sql`not ${exists}`;
}
