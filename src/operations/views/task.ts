import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { approvalUrl, type Parts, runUrl } from '../../core.ts';
import { titleOf } from '../../definition/graph.ts';
import { entryAt, stepOf } from '../../machine/run.ts';
import { waitOf } from '../../runs/open-run.ts';
import { type ApprovalRequest, findRequest } from '../../store/approvals.ts';
import { findRunWithData, type Run } from '../../store/runs.ts';
import { listTaskRows, type TaskFilter } from '../../store/tasks.ts';
import { dataOfRequest } from '../../tasks/request.ts';
import type { task } from '../declared/overview.ts';
import { labelOfRequest, titleOfRequest } from './approval.ts';
import { type FoundTask, findVisible } from './found-task.ts';
import { isoTime, type Page } from './page.ts';
import { namesOf, type People, peopleOf } from './run.ts';
import { keepLikely, keepMatching } from './task-search.ts';

type Viewer = Parts<'settings' | 'store' | 'database' | 'plans' | 'now' | 'url'>;
type Task = z.input<typeof task>;

const PAGE_SIZE = 50;
const SCAN_BATCH = 500;
/** Bounds the work of one request when few tasks match. The page is then short, and has a cursor. */
const MAX_SCANNED = 20_000;

async function runTask(
  core: Viewer,
  actor: Actor,
  run: Run,
  stepIndex: number,
  people: People,
): Promise<Task> {
  const plan = await core.plans.of(run);
  const entry = entryAt(run, stepIndex);
  const wait = waitOf(run, entry);

  return {
    kind: 'run',
    runId: String(run.id),
    stepIndex,
    title: titleOf(stepOf(plan, run, entry)),
    status: entry.context.error === undefined ? 'waiting' : 'failed',
    ...(await namesOf(core, actor, run, plan)),
    collectionName: run.collection,
    recordId: run.recordId || undefined,
    inbox: wait?.inbox ?? `team:${run.team}`,
    assignee: (await people(wait?.assigneeId))?.email,
    since: isoTime(wait?.since ?? run.updatedAt),
    dueAt: isoTime(wait?.dueAt ?? null) ?? undefined,
    isOverdue: wait?.isOverdue === true,
    isApproval: wait?.isApproval === true,
    isBranch: run.history.some(({ thread }) => thread !== undefined) || undefined,
    url: runUrl(core, run.id),
  };
}

async function requestTask(core: Viewer, actor: Actor, request: ApprovalRequest): Promise<Task> {
  const { request: header, createdAt } = request.run;
  const { id, actionName, collectionName, recordIds } = header;

  return {
    kind: 'approval',
    approvalRequestId: String(id),
    title: titleOfRequest(request),
    status: 'waiting',
    actionName: actionName || undefined,
    collectionName,
    recordId: recordIds.length === 1 ? recordIds[0] : undefined,
    recordLabel: await labelOfRequest(core, actor, header),
    since: isoTime(createdAt),
    isOverdue: false,
    isApproval: true,
    url: approvalUrl(core, id),
  };
}

async function votesOn({ store }: Viewer, { runId, stepIndex = 0, approvalRequestId }: Task) {
  if (runId) return (await findRunWithData(store, Number(runId)))?.data.steps[stepIndex]?.votes;

  const request = await findRequest(store, Number(approvalRequestId));

  return request && dataOfRequest(request).votes;
}

export async function hasVotedOn(core: Viewer, { user }: Actor, task: Task): Promise<boolean> {
  const votes = task.isApproval ? await votesOn(core, task) : undefined;

  return votes?.some(({ userId }) => userId === user.id) ?? false;
}

export async function pageOfTasks(
  core: Viewer,
  actor: Actor,
  filter: TaskFilter,
  { search, cursor }: { search?: string; cursor?: string },
): Promise<Page<Task>> {
  const [id, urgency = 0] = cursor?.split('-').map(Number) ?? [];
  const found: FoundTask[] = [];
  let after = id === undefined ? undefined : { id, urgency };

  for (let scanned = 0, size = PAGE_SIZE + 1; scanned < MAX_SCANNED; scanned += size, size = SCAN_BATCH) {
    const rows = await listTaskRows(core.store, filter, after, size);
    const visible = await findVisible(
      core,
      actor,
      search ? await keepLikely(core, actor, rows, search) : rows,
    );
    found.push(...(search ? await keepMatching(core, actor, visible, search) : visible));

    after = found.length > PAGE_SIZE ? found[PAGE_SIZE - 1] : rows[size - 1];
    if (found.length > PAGE_SIZE || !after) break;
  }

  const people = peopleOf(core);
  const items = found
    .slice(0, PAGE_SIZE)
    .map(({ run, stepIndex, request }) =>
      request ? requestTask(core, actor, request) : runTask(core, actor, run, stepIndex, people),
    );

  return {
    items: await Promise.all(items),
    nextCursor: after ? [after.id, ...(filter.order === 'due' ? [after.urgency] : [])].join('-') : null,
  };
}
