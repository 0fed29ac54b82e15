import { sql } from 'kysely';
import type { Table } from '../schema/table.ts';
import { parseId } from '../values/ids.ts';
import type { Viewer } from '../viewer.ts';
import { hasKeyAmong, rootOf, type Source } from './clauses.ts';

/**
 * The root of a read. Supposed updates take the place of their columns within the statement, so that filters,
 * scopes and relations follow them as they would follow real ones.
 */
export function readRootOf({ driver: { dialect }, supposed }: Viewer, root: Table): Source {
  if (!supposed?.length) return rootOf(root);

  return {
    ...rootOf(root),
    rewrite({ table, alias }, column, name) {
      const cases = supposed.toReversed().flatMap(({ collection, id, values }) => {
        const key = collection === table.name && Object.hasOwn(values, column.name) && parseId(table.key, id);
        if (!key) return [];

        const value = values[column.name] ?? null;
        const stored = value === null ? sql`null` : dialect.stored(column, value);

        return [sql`when ${hasKeyAmong(dialect, { table, alias }, [key])} then ${stored}`];
      });

      return cases.length === 0 ? name : sql`(case ${sql.join(cases, sql` `)} else ${name} end)`;
    },
  };
}
