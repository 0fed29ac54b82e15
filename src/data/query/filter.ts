import { sql } from 'kysely';
import type { Filter, FilterLeaf } from '../../definition/filter.ts';
import { CountersignError, hasCode } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Sql } from '../driver.ts';
import type { Grants } from '../records.ts';
import { isToOne, type Link } from '../schema/table.ts';
import { followPath, type Viewer } from '../viewer.ts';
import { allOf, anyOf, below, columnName, joinCondition, NEVER, type Source, tableName } from './clauses.ts';
import { conditionOn, holdsForNull } from './condition.ts';

const MAX_LEAVES = 200;
const MAX_VALUES = 5000;

/** Scopes and segments are written by the project's owner, and see every collection whole. */
export const OWNER: Grants = { can: () => true, scope: () => undefined };

export function callerCondition(viewer: Viewer, source: Source, filter: Filter | undefined): Sql | undefined {
  if (!filter) return undefined;

  const leaves = leavesOf(filter);
  if (leaves.length > MAX_LEAVES || leaves.flatMap((leaf) => leaf.value).length > MAX_VALUES) {
    const limits = `${MAX_LEAVES} conditions and ${MAX_VALUES} values`;
    throw new CountersignError('invalid_input', `A filter holds at most ${limits}.`);
  }

  return combine(filter, (leaf) => leafCondition(viewer, source, leaf));
}

export function ownerCondition(viewer: Viewer, source: Source, filter: Filter | undefined): Sql | undefined {
  return filter && combine(filter, (leaf) => leafCondition({ ...viewer, grants: OWNER }, source, leaf));
}

export function scopeCondition(viewer: Viewer, source: Source): Sql | undefined {
  const { name } = source.table;
  const scope = viewer.grants.scope(name);
  if (!scope) return undefined;

  try {
    return combine(scope, (leaf) => scopeLeaf({ ...viewer, grants: OWNER }, source, leaf));
  } catch (cause) {
    if (!hasCode(cause, 'invalid_input')) throw cause;

    const message = `Your role's scope on ${quoted(name)} does not fit the database. An admin needs to fix it.`;
    throw new CountersignError('forbidden', message, { cause });
  }
}

/** `from … where …` for the rows in scope that a link leads to from the current row of `source`. */
export function relatedRows(viewer: Viewer, source: Source, link: Link): { target: Source; clause: Sql } {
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

  if (operator === 'In' && Array.isArray(value)) {
    return leafCondition(owner, source, { ...leaf, value: value.filter((item) => item !== null) });
  }

  return [value].flat().includes(null) ? NEVER : leafCondition(owner, source, leaf);
}

function leavesOf(filter: Filter): FilterLeaf[] {
  return 'aggregator' in filter ? filter.conditions.flatMap(leavesOf) : [filter];
}

function combine(filter: Filter, translate: (leaf: FilterLeaf) => Sql): Sql {
  if (!('aggregator' in filter)) return translate(filter);

  const conditions = filter.conditions.map((condition) => combine(condition, translate));

  return filter.aggregator === 'And' ? allOf(conditions) : anyOf(conditions);
}

/** A related record that is out of scope counts as no record, so a filter learns nothing about it. */
function leafCondition(viewer: Viewer, source: Source, leaf: FilterLeaf): Sql {
  const { dialect } = viewer.driver;
  const { link, column } = followPath(viewer, source.table, leaf.field, ':');
  if (!link) return conditionOn({ dialect, column, name: columnName(source, column) }, leaf);

  const { target, clause } = relatedRows(viewer, source, link);
  const condition = conditionOn({ dialect, column, name: columnName(target, column) }, leaf);
  const matches = sql`exists (select 1 ${clause} and ${condition})`;

  return isToOne(link) && holdsForNull(leaf)
    ? anyOf([matches, sql`not exists (select 1 ${clause})`])
    : matches;
}
