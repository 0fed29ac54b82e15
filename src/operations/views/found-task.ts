import type { Actor } from '../../access/actor.ts';
import type { Parts } from '../../core.ts';
import { maySee } from '../../runs/requests/decide.ts';
import { keepVisible } from '../../runs/run-access.ts';
import { type Approval, findApproval } from '../../store/approvals.ts';
import { findRuns } from '../../store/run-lists.ts';
import type { Run } from '../../store/runs.ts';
import type { TaskRow } from '../../store/tasks.ts';

export type FoundTask = TaskRow & ({ run: Run } | { approval: Approval });

/** Those of the rows that the caller may see and that still wait, in their order. */
export async function findVisible(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  rows: TaskRow[],
): Promise<FoundTask[]> {
  const ofRuns = await keepVisible(
    core,
    actor,
    rows.filter(({ runId }) => runId !== null),
  );
  const runs = new Map(
    (
      await findRuns(
        core.store,
        ofRuns.map(({ runId }) => Number(runId)),
      )
    ).map((run) => [run.id, run]),
  );
  const found: FoundTask[] = [];

  for (const row of rows) {
    const run = runs.get(Number(row.runId));
    if (run?.waits.some(({ stepIndex }) => stepIndex === row.stepIndex)) found.push({ ...row, run });

    const approval = row.approvalId === null ? undefined : await findApproval(core.store, row.approvalId);
    if (approval && (await maySee(core, actor.user, approval))) found.push({ ...row, approval });
  }

  return found;
}
