import { SYSTEM } from '../audit/log.ts';
import type { Core, Parts } from '../core.ts';
import { entryAt } from '../machine/run.ts';
import { findRunWithData } from '../store/runs.ts';
import { listDueRunIds } from '../store/waits.ts';
import { hasEventArrived } from './events.ts';
import { commitIfCurrent, type Intervention, isInRuntimesHands } from './intervene.ts';
import { changingWait, describeStep, move, type OpenRun } from './open-run.ts';

const BATCH = 200;

async function nextDue(core: Parts<'store' | 'now'>, open: OpenRun): Promise<Intervention | undefined> {
  const now = core.now();
  const isPast = (time: number | null): boolean => time !== null && time <= now;

  for (const { stepIndex: at, event } of open.run.waits.filter(({ wakeAt }) => isPast(wakeAt))) {
    if (event === null || (await hasEventArrived(core.store, open, at, event)))
      return { moved: move(open, { type: 'woke', at }, now) };
  }

  const overdue = open.run.waits.find(({ dueAt }) => isPast(dueAt));
  if (!overdue) return undefined;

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
