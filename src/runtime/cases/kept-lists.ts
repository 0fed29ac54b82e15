import type { Core } from '../../core.ts';
import type { Grants } from '../../data/records.ts';
import { keyFieldsOf } from '../../definition/catalog.ts';
import type { Filter } from '../../definition/filter.ts';
import { MAX_QUERY_RECORDS } from '../../definition/kinds/query.ts';
import type { KeptList } from '../../definition/test-case.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import { listIds } from '../queries.ts';
import type { Sandbox } from './sandbox.ts';

/** What the run's queries and each `where` match in the sandbox. One that matches too many is not kept. */
export async function listsReadBy({ rows }: Sandbox, { data }: OpenRun): Promise<KeptList[]> {
  const queries = Object.values(data.steps).flatMap(
    ({ query, intent, question }): Omit<KeptList, 'ids'>[] => {
      const change = intent ?? question?.proposal;

      return query ? [query] : (change?.type === 'change' && change.selections) || [];
    },
  );
  const lists = new Map<string, KeptList>();

  for (const { collection, parent, filters } of queries) {
    const query = { collection, parent, filters };
    // Its parent may be a row that the run itself has created.
    const ids = await listIds(rows, query).catch(() => undefined);
    if (ids && ids.length <= MAX_QUERY_RECORDS) lists.set(JSON.stringify(query), { ...query, ids });
  }

  return [...lists.values()];
}

/** The sandbox, as if the rows that have joined those lists since did not exist. */
export async function withoutLaterRows(sandbox: Sandbox, lists: KeptList[] = []): Promise<Sandbox> {
  const { core, rows } = sandbox;
  const exclusions: { collection: string; filter: Filter }[] = [];

  for (const { ids, ...query } of lists) {
    const [field, ...further] = keyFieldsOf(rows.describe(query.collection));
    const value = (await listIds(rows, query)).filter((id) => !ids.includes(id));
    if (field !== undefined && further.length === 0 && value.length > 0)
      exclusions.push({ collection: query.collection, filter: { field, operator: 'NotIn', value } });
  }
  if (exclusions.length === 0) return sandbox;

  const as: Core['database']['writingAs'] = (grants: Grants) =>
    core.database.writingAs({
      ...grants,
      scope(name) {
        const conditions = exclusions
          .filter(({ collection }) => collection === name)
          .map(({ filter }) => filter);
        const own = grants.scope(name);

        return conditions.length > 0
          ? { aggregator: 'And', conditions: [...conditions, ...(own ? [own] : [])] }
          : own;
      },
    });

  return { ...sandbox, core: { ...core, database: { ...core.database, as, writingAs: as } } };
}
