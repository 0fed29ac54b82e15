import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { approvalUrl, type Parts, runUrl } from '../../core/core.ts';
import { titleOf } from '../../definition/graph.ts';
import { entryAt, stepOf } from '../../machine/run.ts';
import { maySee } from '../../requests/decide.ts';
import { keepVisible } from '../../runs/run-access.ts';
import { findApproval } from '../../store/approvals.ts';
import { findRuns } from '../../store/run-lists.ts';
import type { Run } from '../../store/runs.ts';
import type { TaskRow } from '../../store/tasks.ts';
import type { User } from '../../store/users.ts';
import type { task } from '../declared/overview.ts';
import { labelOfRequest, titleOfRequest } from './approval.ts';
import { isoTime } from './page.ts';
import { namesOf, type People, peopleOf } from './run.ts';

type Viewer = Parts<'settings' | 'store' | 'database' | 'plans' | 'now' | 'url'>;
type Task = z.input<typeof task>;

async function runTask(
  core: Viewer,
  user: User,
  run: Run,
  row: TaskRow,
  people: People,
): Promise<Task | undefined> {
  const wait = run.waits.find(({ stepIndex }) => stepIndex === row.stepIndex);
  if (!wait) return undefined;

  const plan = await core.plans.of(run);
  const entry = entryAt(run, wait.stepIndex);

  return {
    kind: 'run',
    runId: String(run.id),
    stepIndex: wait.stepIndex,
    title: titleOf(stepOf(plan, run, entry)),
    status: entry.context.error === undefined ? 'waiting' : 'failed',
    ...(await namesOf(core, user, run, plan)),
    collectionName: run.collection,
    recordId: run.recordId || undefined,
    inbox: wait.inbox ?? `team:${run.team}`,
    assignee: (await people(wait.assigneeId))?.email,
    since: isoTime(wait.since),
    dueAt: isoTime(wait.dueAt) ?? undefined,
    isOverdue: wait.isOverdue,
    url: runUrl(core, run.id),
  };
}

async function approvalTask(core: Viewer, user: User, id: number): Promise<Task | undefined> {
  const approval = await findApproval(core.store, id);
  if (!approval || !(await maySee(core, user, approval))) return undefined;

  return {
    kind: 'approval',
    approvalRequestId: String(id),
    title: titleOfRequest(approval),
    status: 'waiting',
    collectionName: approval.collectionName,
    recordId: approval.recordIds.length === 1 ? approval.recordIds[0] : undefined,
    recordLabel: await labelOfRequest(core, user, approval),
    since: isoTime(approval.createdAt),
    isOverdue: false,
    url: approvalUrl(core, id),
  };
}

export async function visibleTasks(
  core: Viewer,
  actor: Actor,
  rows: TaskRow[],
): Promise<(Task & { id: number })[]> {
  const runs = await keepVisible(
    core,
    actor,
    await findRuns(
      core.store,
      rows.flatMap(({ runId }) => runId ?? []),
    ),
  );
  const people = peopleOf(core);
  const tasks = [];

  for (const row of rows) {
    const run = runs.find(({ id }) => id === row.runId);
    const found =
      row.approvalId === null
        ? run && (await runTask(core, actor.user, run, row, people))
        : await approvalTask(core, actor.user, row.approvalId);
    if (found) tasks.push({ ...found, id: row.id });
  }

  return tasks;
}
