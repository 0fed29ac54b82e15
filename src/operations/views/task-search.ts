import type { Actor } from '../../access/actor.ts';
import { type Parts, recordsShownTo } from '../../core.ts';
import { unlessDown } from '../../data/failures.ts';
import { titleOf } from '../../definition/graph.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { entryAt, stepOf } from '../../machine/run.ts';
import { recordsOf } from '../../runs/open-run.ts';
import { fold, inRecordOrParents } from '../../runs/search.ts';
import { titleOfRequest } from './approval.ts';
import type { FoundTask } from './found-task.ts';

type Reader = Parts<'settings' | 'database' | 'plans' | 'now'>;

function subjectsOf({ run }: FoundTask): RecordRef[] {
  const { request } = run;

  return request?.recordIds.map((id) => ({ collection: request.collectionName, id })) ?? recordsOf(run);
}

async function ownWordsOf({ plans }: Reader, { run, stepIndex, request }: FoundTask): Promise<string> {
  if (request) return `${titleOfRequest(request)} ${request.run.request.reasoning ?? ''}`;

  const plan = await plans.of(run);

  return `${plan.workflow.name} ${titleOf(stepOf(plan, run, entryAt(run, stepIndex)))} run ${run.id}`;
}

/** Each word must be in the task's own names, or in a readable field of its record or of one that this refers to. */
export async function keepMatching(
  core: Reader,
  actor: Actor,
  tasks: FoundTask[],
  search: string,
): Promise<FoundTask[]> {
  const records = recordsShownTo(core, actor);
  const ownWords = new Map<FoundTask, string>();
  for (const task of tasks) ownWords.set(task, fold(await ownWordsOf(core, task)));
  let kept = tasks;

  for (const word of search.split(/\s+/).filter(Boolean)) {
    const isNamed = (task: FoundTask): boolean => ownWords.get(task)?.includes(fold(word)) === true;
    const subjects = kept.filter((task) => !isNamed(task)).flatMap(subjectsOf);
    const found = new Map<string, Set<string> | undefined>();

    for (const collection of new Set(subjects.map((subject) => subject.collection))) {
      const ids = subjects.filter((subject) => subject.collection === collection).map(({ id }) => id);
      found.set(
        collection,
        await unlessDown(core.database.catalog(), records.readable(collection, ids, inRecordOrParents(word))),
      );
    }
    kept = kept.filter(
      (task) =>
        isNamed(task) || subjectsOf(task).some(({ collection, id }) => found.get(collection)?.has(id)),
    );
  }

  return kept;
}
