import type { Actor } from '../access/actor.ts';
import { type Parts, recordsShownTo } from '../core.ts';
import { unlessDown } from '../data/failures.ts';
import { wordsOf } from '../data/query/search.ts';
import type { ListQuery, Records } from '../data/records.ts';
import { keyFieldsOf } from '../definition/catalog.ts';
import type { Meanings, RecordSet } from '../store/run-filter.ts';
import type { RunSubject } from '../store/run-lists.ts';
import { listUsers } from '../store/users.ts';
import { listWorkflows } from '../store/workflows.ts';

/** Where a word is in more records of a collection than this, its runs are looked at in turn. */
const MAX_RECORDS = 1000;

export function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** So a customer's name finds what is on their orders. */
export function inRecordOrParents(word: string): Pick<ListQuery, 'search' | 'shouldSearchInRelation'> {
  return { search: word, shouldSearchInRelation: true };
}

async function recordsWith(records: Records, collection: string, search: string): Promise<RecordSet[]> {
  const fields = keyFieldsOf(records.describe(collection));
  const pagination = { size: MAX_RECORDS + 1, number: 1 };
  const { records: found } = await records.list(collection, {
    ...inRecordOrParents(search),
    fields,
    pagination,
  });
  if (found.length > MAX_RECORDS) return [{ collection }];

  return found.length > 0 ? [{ collection, ids: found.map(({ id }) => id) }] : [];
}

/** A word is a run's number or its record's id, or is in its workflow's name, its starter's address, its record or one that this refers to. */
export async function meaningsOf(
  core: Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>,
  actor: Actor,
  search: string,
): Promise<Meanings[]> {
  const records = recordsShownTo(core, actor);
  const [workflows, users] = [await listWorkflows(core.store), await listUsers(core.store)];
  const plans = workflows.flatMap(({ id, version }) =>
    version === null ? [] : core.plans.of({ workflowId: id, version }),
  );
  const used = new Set((await Promise.all(plans)).map(({ workflow }) => workflow.collection));
  const collections = records.collections().filter(({ name }) => used.has(name));

  return Promise.all(
    wordsOf(search).map(async (word) => {
      const isIn = (text: string): boolean => fold(text).includes(fold(word));
      const found = collections.map(({ name }) =>
        unlessDown(core.database.catalog(), recordsWith(records, name, word)),
      );

      return {
        word,
        runId: /^#?\d{1,15}$/.test(word) ? Number(word.replace('#', '')) : undefined,
        workflowIds: workflows.filter(({ name }) => isIn(name)).map(({ id }) => id),
        userIds: users.filter(({ email }) => isIn(email)).map(({ id }) => id),
        records: (await Promise.all(found)).flatMap((sets) => sets ?? []),
      };
    }),
  );
}

/** Of the runs that the store gave for a search, drops those that it gave only for their collection. */
export async function keepFound(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Actor,
  runs: RunSubject[],
  search: Meanings[] = [],
): Promise<RunSubject[]> {
  let kept = runs;

  for (const { word, runId, workflowIds, userIds, records } of search) {
    const isNamed = (run: RunSubject): boolean =>
      run.id === runId ||
      run.recordId === word ||
      workflowIds.includes(run.workflowId) ||
      userIds.includes(run.userId);

    for (const { collection } of records.filter(({ ids }) => ids === undefined)) {
      const isInDoubt = (run: RunSubject): boolean => run.collection === collection && !isNamed(run);
      const ids = kept.filter(isInDoubt).map(({ recordId }) => recordId);
      const found = await recordsShownTo(core, actor).readable(collection, ids, inRecordOrParents(word));
      kept = kept.filter((run) => !isInDoubt(run) || found.has(run.recordId));
    }
  }

  return kept;
}
