import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { assertUnmasked } from '../masks.ts';
import { isToOne, type Link } from '../schema/table.ts';
import { assertJoinable, columnFor, firstHop, type Viewer } from '../viewer.ts';
import { allOf, columnName, joinCondition, type Source, tableName } from './clauses.ts';
import type { Locate } from './figures.ts';
import { scopeCondition } from './filter.ts';

interface Join {
  near: Source;
  link: Link;
  far: Source;
}

/** `tables` joins what `locate` has been asked for. A related record that is out of scope counts as no record. */
export function joinsFrom(viewer: Viewer, root: Source): { locate: Locate; tables(): Sql } {
  const joins: Join[] = [];

  function follow(near: Source, link: Link): Source {
    assertJoinable(link);
    if (!isToOne(link)) {
      const problem = `The relation ${quoted(link.name)} leads to many records, so it would count a row many times.`;
      const start = (link.through ?? link.target).table.name;
      throw new CountersignError('invalid_input', `${problem} Aggregate ${quoted(start)} instead.`);
    }

    const known = joins.find((join) => join.near === near && join.link === link);
    if (known) return known.far;

    const far = { table: link.target.table, alias: `j${joins.length}` };
    joins.push({ near, link, far });

    return far;
  }

  function locate(path: string, source = root): ReturnType<Locate> {
    const hop = firstHop(viewer, source.table, path);
    if (hop) return locate(hop.rest, follow(source, hop.link));

    const column = columnFor(source.table, path);
    assertUnmasked(viewer, source.table, column, 'grouped by or measured');

    return { column, name: columnName(source, column) };
  }

  function clauseOf({ near, link, far }: Join): Sql {
    return sql`left join ${tableName(far)} on ${allOf([joinCondition(near, far, link.target), scopeCondition(viewer, far)])}`;
  }

  return { locate, tables: () => sql.join([tableName(root), ...joins.map(clauseOf)], ' ') };
}
