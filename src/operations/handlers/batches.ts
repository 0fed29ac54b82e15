import { statusOf } from '../../machine/run.ts';
import { startBatch } from '../../runs/batch.ts';
import { findRunWithData } from '../../store/runs.ts';
import { mayCall } from '../authorize.ts';
import { getWorkflowRun } from '../declared/workflow-tools.ts';
import type { Handlers } from '../handler.ts';
import { summaryOf } from '../views/summary.ts';
import { waitAfterChange } from './wait-after-change.ts';

export const batchHandlers: Handlers<'triggerWorkflowBatch'> = {
  async triggerWorkflowBatch(request, { waitSeconds, ...batch }) {
    const { core, actor } = request;
    const { runs, refused } = await startBatch(core, actor, batch);
    const mayRead = mayCall(core.settings, actor, getWorkflowRun);
    const deadline = performance.now() + waitSeconds * 1000;
    const standings = [];

    for (const { recordId, runId } of runs) {
      const found = await findRunWithData(core.store, runId);
      // Retention has removed it.
      if (!found) continue;

      const open = await waitAfterChange(request, found, Math.max(0, deadline - performance.now()) / 1000);
      const status = statusOf(open.run);
      const summary =
        mayRead && status === 'finished'
          ? await summaryOf(core, actor, { ...open, plan: await core.plans.of(open.run) })
          : undefined;
      standings.push({ recordId, runId: String(runId), status, output: summary?.output });
    }

    return { runs: standings, refused };
  },
};
