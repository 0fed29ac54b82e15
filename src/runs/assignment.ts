import { SYSTEM } from '../audit/log.ts';
import type { Core, Parts } from '../core.ts';
import type { Entry } from '../machine/run.ts';
import { findAbsence, listTasksOfAbsent } from '../store/absences.ts';
import { findRunWithData } from '../store/runs.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import { commitIfCurrent, type Intervention, isInRuntimesHands } from './intervene.ts';
import { changingWait, describeStep, type News, type OpenRun, waitOf } from './open-run.ts';
import { whyNotAssignTo } from './permissions.ts';

/** Gives a task to somebody or, with null, to nobody. They hear of it unless they are the one who did it. */
export function assigning(open: OpenRun, entry: Entry, userId: number | null, byId?: number): Intervention {
  const { stepIndex } = entry;
  const wait = waitOf(open.run, entry);
  // The run's later tasks in its own inbox stay with the same person.
  const run = wait?.inbox === open.run.inbox ? { ...open.run, assigneeId: userId } : open.run;
  const step = describeStep(open, entry);
  const isNews = userId !== null && userId !== byId && userId !== wait?.assigneeId;
  const news: News | undefined = isNews ? { kind: 'assigned', stepIndex, assigneeId: userId } : undefined;

  return {
    moved: changingWait({ ...open, run, news }, stepIndex, { assigneeId: userId }),
    logEntry: {
      action: 'assignRun',
      label: userId === null ? `released ${step}` : `assigned ${step} to user ${userId}`,
    },
  };
}

/** Nobody, if the delegates lead in a circle. */
async function firstPresent(
  core: Parts<'store' | 'now'>,
  userId: number,
  away: number[] = [],
): Promise<number | undefined> {
  if (away.includes(userId)) return undefined;

  const absence = await findAbsence(core.store, userId, core.now());

  return absence ? firstPresent(core, absence.delegateId, [...away, userId]) : userId;
}

/** Who gets the task if this user is away: the first along their delegates who is there, if they may work on it. */
export async function standInFor(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  userId: number,
  open: OpenRun,
  entry: Entry,
): Promise<User | undefined> {
  const id = await firstPresent(core, userId);
  const delegate =
    id === undefined || id === userId ? undefined : await findUserIfActive(core.store, id, null);

  return delegate && !(await whyNotAssignTo(core, delegate, open, entry)) ? delegate : undefined;
}

async function passOn(core: Core, runId: number, stepIndex: number): Promise<boolean> {
  const found = await findRunWithData(core.store, runId);
  const entry = found?.run.history[stepIndex];
  const assigneeId = found && entry && waitOf(found.run, entry)?.assigneeId;
  if (!found || !entry || !assigneeId || isInRuntimesHands(found.run)) return false;

  const open = { ...found, plan: await core.plans.of(found.run) };
  const standIn = await standInFor(core, assigneeId, open, entry);
  if (!standIn) return false;

  const { moved } = assigning(open, entry, standIn.id);
  const label = `assigned ${describeStep(open, entry)} to user ${standIn.id}, as user ${assigneeId} is away`;

  return (
    (await commitIfCurrent(core, SYSTEM, { moved, logEntry: { action: 'assignRun', label } })) !== undefined
  );
}

/** Passes on the tasks of all who are away, or of this user. Says how many went, and how many stay with them. */
export async function passOnTasks(core: Core, userId?: number): Promise<{ passed: number; kept: number }> {
  const tasks = await listTasksOfAbsent(core.store, core.now(), userId);
  let passed = 0;

  for (const { runId, stepIndex } of tasks) {
    if (!core.draining.aborted && (await passOn(core, runId, stepIndex))) passed += 1;
  }

  return { passed, kept: tasks.length - passed };
}
