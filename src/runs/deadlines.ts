import { SYSTEM } from '../audit/log.ts';
import type { Core } from '../core/core.ts';
import { titleOf } from '../definition/graph.ts';
import { currentEntry, stepOf } from '../machine/run.ts';
import { listDueRunIds } from '../store/run-lists.ts';
import { findRunWithData } from '../store/runs.ts';
import { move } from './commit.ts';
import { commitWithEntry } from './intervene.ts';

const BATCH = 200;

/** A deadline is a column of its run, cleared in the transaction that acts on it, so it fires once on any replica. */
export async function fireDeadlines(core: Core): Promise<void> {
  for (const id of await listDueRunIds(core.store, core.now(), BATCH)) {
    const found = await findRunWithData(core.store, id);
    if (!found?.run.dueAt || found.run.dueAt > core.now()) continue;

    const { run, data } = found;
    const plan = await core.plans.of(run);
    const title = titleOf(stepOf(plan, run, currentEntry(run)));

    await commitWithEntry(core, SYSTEM, {
      moved: move(core, { run: { ...run, dueAt: null }, data, plan }, { type: 'fell-due' }),
      deed: {
        action: 'stepOverdue',
        label: `found the step "${title}" of the workflow "${plan.workflow.name}" overdue`,
      },
    });
  }
}
