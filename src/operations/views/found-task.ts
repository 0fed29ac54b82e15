import type { Actor } from '../../access/actor.ts';
import type { Parts } from '../../core.ts';
import { keepVisible } from '../../runs/run-access.ts';
import { type ApprovalRequest, findRequest } from '../../store/approvals.ts';
import { findRuns } from '../../store/run-lists.ts';
import type { Run } from '../../store/runs.ts';
import type { TaskRow } from '../../store/tasks.ts';
import { maySeeRequest } from '../../tasks/request.ts';

export type FoundTask = TaskRow & { run: Run; request?: ApprovalRequest };

/** Those of the rows that the caller may see and that still wait, in their order. */
export async function findVisible(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  rows: TaskRow[],
): Promise<FoundTask[]> {
  const ofWorkflows = await keepVisible(
    core,
    actor,
    rows.filter(({ requestId }) => requestId === null),
  );
  const runs = await findRuns(
    core.store,
    ofWorkflows.map(({ runId }) => runId),
  );
  const runsById = new Map(runs.map((run) => [run.id, run]));
  const found: FoundTask[] = [];

  for (const row of rows) {
    const request = row.requestId === null ? undefined : await findRequest(core.store, row.requestId);
    const run =
      request && (await maySeeRequest(core, actor.user, request)) ? request.run : runsById.get(row.runId);

    if (run?.waits.some(({ stepIndex }) => stepIndex === row.stepIndex)) found.push({ ...row, run, request });
  }

  return found;
}
