import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import type { Parts } from '../../core.ts';
import { currentEntry, type Entry, entryAt, type Plan } from '../../machine/run.ts';
import type { RunData } from '../../machine/step-data.ts';
import { maskedProgress } from '../../runs/masked-run.ts';
import { type OpenRun, recordsOf, waitOf } from '../../runs/open-run.ts';
import { withReadableErrors } from '../../runs/withheld-errors.ts';
import type { Run } from '../../store/runs.ts';
import { findUser, type User } from '../../store/users.ts';
import { inboxesOfWait } from '../../store/waits.ts';
import { isAddressedTo } from '../../tasks/task.ts';
import type { run as runShape, shortRun } from '../declared/run-shapes.ts';
import { WIRE_STATES } from '../declared/run-shapes.ts';
import type { listedRun } from '../declared/runs.ts';
import { historyEntryOf } from './history.ts';
import { isoTime } from './page.ts';
import { labelIfReadable } from './record-label.ts';
import { briefSummaryOf, summaryOf } from './summary.ts';

type Viewer = Parts<'settings' | 'store' | 'database' | 'now' | 'url'>;

async function progressFor(core: Viewer, actor: Actor, run: Run, plan: Plan, data?: RunData): Promise<Run> {
  return maskedProgress(core.settings, actor, plan, await withReadableErrors(core, actor.user, run, data));
}

export async function shortRunOf(
  core: Viewer,
  actor: Actor,
  run: Run,
  plan: Plan,
): Promise<z.input<typeof shortRun>> {
  return headOf(core, await progressFor(core, actor, run, plan), plan);
}

function headOf(core: Parts<'url'>, run: Run, plan: Plan): z.input<typeof shortRun> {
  return {
    id: run.id,
    userId: run.userId,
    renderingId: run.team,
    collectionId: run.collection,
    workflowId: run.workflowId,
    bpmnVersion: run.version,
    selectedRecordId: run.recordId,
    runState: WIRE_STATES[run.state],
    engine: 'orchestrator',
    triggerType: run.triggerType,
    lockedAt: run.state === 'held' ? isoTime(run.lockedAt) : null,
    createdAt: isoTime(run.createdAt),
    updatedAt: isoTime(run.updatedAt),
    summary: briefSummaryOf(core, run, plan),
  };
}

async function withHistory(
  core: Viewer,
  actor: Actor,
  stored: Run,
  plan: Plan,
  data?: RunData,
): Promise<z.input<typeof runShape>> {
  const run = await progressFor(core, actor, stored, plan, data);

  return {
    ...headOf(core, run, plan),
    workflowHistory: run.history.map((entry) => historyEntryOf(plan, run, entry)),
  };
}

export async function runViewOf(
  core: Viewer,
  actor: Actor,
  open: OpenRun,
): Promise<z.input<typeof runShape>> {
  return {
    ...(await withHistory(core, actor, open.run, open.plan, open.data)),
    summary: await summaryOf(core, actor, open),
  };
}

export type People = (id: number | null | undefined) => Promise<User | undefined>;

/** Looks each user up once for one answer. */
export function peopleOf(core: Parts<'store'>): People {
  const known = new Map<number, Promise<User | undefined>>();

  return async (id) => {
    if (id === null || id === undefined) return undefined;
    if (!known.has(id)) known.set(id, findUser(core.store, id));

    return known.get(id);
  };
}

/** The task that the user is most likely there for: their own inbox's, or else where the run stands. */
export function entryFor(core: Parts<'settings'>, user: User, run: Run): Entry {
  const own = run.waits.filter(
    (wait) =>
      wait.kind === 'person' &&
      inboxesOfWait(wait).some((inbox) => isAddressedTo(core, user, { inbox, team: run.team })),
  );
  const current = currentEntry(run);
  const [first] = own;

  return first && !own.some(({ stepIndex }) => stepIndex === current.stepIndex)
    ? entryAt(run, first.stepIndex)
    : current;
}

export async function namesOf(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Actor,
  run: Run,
  plan: Plan,
): Promise<{ workflowName: string; recordLabel?: string }> {
  const [record] = recordsOf(run);

  return {
    workflowName: plan.workflow.name,
    recordLabel: record && (await labelIfReadable(core, actor, record)),
  };
}

export async function listedRunOf(
  core: Viewer & Parts<'plans'>,
  actor: Actor,
  run: Run,
  people: People,
  entry = entryFor(core, actor.user, run),
): Promise<z.input<typeof listedRun>> {
  const plan = await core.plans.of(run);
  const wait = waitOf(run, entry);
  const { inbox, assigneeId } = wait?.kind === 'person' ? wait : run;

  return {
    ...(await withHistory(core, actor, run, plan)),
    ...(await namesOf(core, actor, run, plan)),
    stepIndex: entry.stepIndex,
    startedBy: await people(run.userId),
    client: run.client,
    inbox,
    assignee: await people(assigneeId),
    parkedAt: isoTime(wait?.since ?? null),
    dueAt: isoTime(wait?.dueAt ?? null),
  };
}
