import { SYSTEM } from '../audit/log.ts';
import type { Core, Parts } from '../core.ts';
import { entryAt } from '../machine/run.ts';
import { findRunWithData } from '../store/runs.ts';
import type { Wait } from '../store/waits.ts';
import { listDueRunIds } from '../store/waits.ts';
import { hasEventArrived } from './events.ts';
import { commitIfCurrent, type Intervention, isInRuntimesHands } from './intervene.ts';
import type { News } from './open-run.ts';
import { changingWait, describeStep, move, type OpenRun } from './open-run.ts';
import { escalationOf } from './permissions.ts';
import { nextNudgeOf, timersOf } from './timers.ts';

const BATCH = 200;

/** Opens a task to further people, or else reminds those who have it. */
function nudge(
  { settings }: Parts<'settings'>,
  open: OpenRun,
  { stepIndex: at, since }: Wait,
  now: number,
): Intervention {
  const { escalateAt = Infinity } = timersOf(settings, open, entryAt(open.run, at), since);
  const isEscalation = escalateAt <= now;
  const moved = isEscalation ? move(open, { type: 'escalated', at }, now) : open;
  const entry = entryAt(moved.run, at);
  const wakeAt = nextNudgeOf(timersOf(settings, moved, entry, since, now));
  const news: News = { kind: isEscalation ? 'escalated' : 'reminded', stepIndex: at };
  const step = describeStep(open, entry);

  return {
    moved: changingWait({ ...moved, news }, at, {
      wakeAt,
      alsoInbox: escalationOf(moved, entry)?.inbox ?? null,
    }),
    logEntry: isEscalation
      ? { action: 'stepEscalated', label: `escalated ${step}, which had waited too long` }
      : { action: 'stepReminded', label: `sent a reminder of ${step}` },
  };
}

async function nextDue(
  core: Parts<'settings' | 'store' | 'now'>,
  open: OpenRun,
): Promise<Intervention | undefined> {
  const now = core.now();
  const isPast = (time: number | null): boolean => time !== null && time <= now;

  const woken = open.run.waits.filter(({ wakeAt }) => isPast(wakeAt));

  for (const { stepIndex: at, event } of woken.filter(({ kind }) => kind !== 'person')) {
    if (event === null || (await hasEventArrived(core.store, open, at, event)))
      return { moved: move(open, { type: 'woke', at }, now) };
  }

  const overdue = open.run.waits.find(({ dueAt }) => isPast(dueAt));
  const task = woken.find(({ kind }) => kind === 'person');
  if (!overdue) return task && nudge(core, open, task, now);

  const at = overdue.stepIndex;
  // Saving the wait overwrites the mark of an event that has just arrived, so it is looked for again.
  const cleared = { dueAt: null, isOverdue: true, wakeAt: overdue.event === null ? overdue.wakeAt : now };

  return {
    moved: move(changingWait(open, at, cleared), { type: 'fell-due', at }, now),
    logEntry: { action: 'stepOverdue', label: `found ${describeStep(open, entryAt(open.run, at))} overdue` },
  };
}

/** Whether anything was due. */
async function fire(core: Core, runId: number): Promise<boolean> {
  const found = await findRunWithData(core.store, runId);
  if (!found || isInRuntimesHands(found.run)) return false;

  const due = await nextDue(core, { ...found, plan: await core.plans.of(found.run) });

  return due !== undefined && (await commitIfCurrent(core, SYSTEM, due)) !== undefined;
}

/** Whether anything was due for any of the runs. */
export async function fireFor(core: Core, runIds: number[]): Promise<boolean> {
  const fired = await Promise.all(
    runIds.map((runId) =>
      fire(core, runId).catch((err: unknown) =>
        core.log.warn({ err, runId }, 'A deadline could not be fired'),
      ),
    ),
  );

  return fired.includes(true);
}

/** A time is a column of its wait, cleared by the save that acts on it, so it fires once on any replica. */
export async function fireDeadlines(core: Core): Promise<void> {
  for (let isMoreDue = true; isMoreDue && !core.draining.aborted; )
    isMoreDue = await fireFor(core, await listDueRunIds(core.store, core.now(), BATCH));
}
