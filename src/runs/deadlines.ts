import { SYSTEM } from '../audit/log.ts';
import type { Core } from '../core/core.ts';
import { entryAt } from '../machine/run.ts';
import { findRunWithData } from '../store/runs.ts';
import { listDueRunIds } from '../store/waits.ts';
import { commitIfCurrent, type Intervention, isInRuntimesHands } from './intervene.ts';
import { changingWait, describeStep, move, type OpenRun } from './open-run.ts';

const BATCH = 200;

function nextDue(open: OpenRun, now: number): Intervention | undefined {
  const isPast = (time: number | null): boolean => time !== null && time <= now;

  const over = open.run.waits.find(({ wakeAt }) => isPast(wakeAt));
  if (over) return { moved: move(open, { type: 'woke', at: over.stepIndex }, now) };

  const at = open.run.waits.find(({ dueAt }) => isPast(dueAt))?.stepIndex;
  if (at === undefined) return undefined;

  return {
    moved: move(changingWait(open, at, { dueAt: null }), { type: 'fell-due', at }, now),
    deed: { action: 'stepOverdue', label: `found ${describeStep(open, entryAt(open.run, at))} overdue` },
  };
}

/** Whether anything was due. */
async function fire(core: Core, runId: number): Promise<boolean> {
  const found = await findRunWithData(core.store, runId);
  if (!found || isInRuntimesHands(found.run)) return false;

  const due = nextDue({ ...found, plan: await core.plans.of(found.run) }, core.now());

  return due !== undefined && (await commitIfCurrent(core, SYSTEM, due)) !== undefined;
}

/** A time is a column of its wait, cleared by the save that acts on it, so it fires once on any replica. */
export async function fireDeadlines(core: Core): Promise<void> {
  for (let isMoreDue = true; isMoreDue && !core.draining.aborted; ) {
    const ids = await listDueRunIds(core.store, core.now(), BATCH);
    const fired = await Promise.all(
      ids.map((runId) =>
        fire(core, runId).catch((err: unknown) =>
          core.log.warn({ err, runId }, 'A deadline could not be fired'),
        ),
      ),
    );

    isMoreDue = fired.includes(true);
  }
}
