import type { Actor } from '../../access/actor.ts';
import { type Parts, recordsShownTo } from '../../core.ts';
import { unlessDown } from '../../data/failures.ts';
import { titleOf } from '../../definition/graph.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { entryAt, type Plan, stepOf } from '../../machine/run.ts';
import { recordsOf } from '../../runs/open-run.ts';
import { fold, inRecordOrParents } from '../../runs/search.ts';
import { withDescendants } from '../../store/plans.ts';
import type { TaskRow } from '../../store/tasks.ts';
import { titleOfRequest } from './approval.ts';
import type { FoundTask } from './found-task.ts';

type Reader = Parts<'settings' | 'database' | 'plans' | 'now'>;

interface Searchable<Task> {
  task: Task;
  /** Folded. */
  ownWords: string;
  subjects: RecordRef[];
}

/** Each word must be in the task's own names, or in a readable field of its record or of one that this refers to. */
async function matching<Task>(
  core: Reader,
  actor: Actor,
  all: Searchable<Task>[],
  search: string,
): Promise<Task[]> {
  const records = recordsShownTo(core, actor);
  let kept = all;

  for (const word of search.split(/\s+/).filter(Boolean)) {
    const folded = fold(word);
    const isNamed = ({ ownWords }: Searchable<Task>): boolean => ownWords.includes(folded);
    const subjects = kept.filter((each) => !isNamed(each)).flatMap((each) => each.subjects);
    const found = new Map<string, Set<string> | undefined>();

    for (const collection of new Set(subjects.map((subject) => subject.collection))) {
      const ids = subjects.filter((subject) => subject.collection === collection).map(({ id }) => id);
      found.set(
        collection,
        await unlessDown(core.database.catalog(), records.readable(collection, ids, inRecordOrParents(word))),
      );
    }
    kept = kept.filter(
      (each) => isNamed(each) || each.subjects.some(({ collection, id }) => found.get(collection)?.has(id)),
    );
  }

  return kept.map(({ task }) => task);
}

/** Spares reading the runs that cannot match at whichever of their steps they stand. */
export async function keepLikely(
  core: Reader,
  actor: Actor,
  rows: TaskRow[],
  search: string,
): Promise<TaskRow[]> {
  const titles = new Map<Plan, string>();
  const searchable: Searchable<TaskRow>[] = [];

  for (const task of rows.filter(({ requestId }) => requestId === null)) {
    const plan = await core.plans.of(task);
    const all =
      titles.get(plan) ??
      fold(
        [
          plan.workflow.name,
          ...withDescendants(plan).flatMap(({ workflow }) => workflow.steps.map(titleOf)),
        ].join(' '),
      );
    titles.set(plan, all);
    searchable.push({ task, ownWords: `${all} run ${task.runId}`, subjects: recordsOf(task) });
  }

  const likely = new Set(await matching(core, actor, searchable, search));

  return rows.filter((row) => row.requestId !== null || likely.has(row));
}

async function searchableOf({ plans }: Reader, task: FoundTask): Promise<Searchable<FoundTask>> {
  const { run, stepIndex, request } = task;
  if (request) {
    const { reasoning, recordIds, collectionName: collection } = request.run.request;

    return {
      task,
      ownWords: fold(`${titleOfRequest(request)} ${reasoning ?? ''}`),
      subjects: recordIds.map((id) => ({ collection, id })),
    };
  }

  const plan = await plans.of(run);
  const title = titleOf(stepOf(plan, run, entryAt(run, stepIndex)));

  return { task, ownWords: fold(`${plan.workflow.name} ${title} run ${run.id}`), subjects: recordsOf(run) };
}

export async function keepMatching(
  core: Reader,
  actor: Actor,
  tasks: FoundTask[],
  search: string,
): Promise<FoundTask[]> {
  return matching(core, actor, await Promise.all(tasks.map((task) => searchableOf(core, task))), search);
}
