import { findPublished, isForTeamOf, listPublished } from '../../publishing/published.ts';
import { assertTriggerOpen, mayReadCollection } from '../../runs/admission.ts';
import { answerRun } from '../../runs/answer.ts';
import { openRun, pageOfVisibleRuns } from '../../runs/run-access.ts';
import { abortRun } from '../../runs/steer.ts';
import { startRun } from '../../runs/trigger.ts';
import { waitWhileRunning } from '../../runs/wait.ts';
import type { Run } from '../../store/runs.ts';
import { allowedTools } from '../authorize.ts';
import { MAX_PAGE } from '../declared/fields.ts';
import type * as declared from '../declared/workflow-tools.ts';
import type { Handlers, Request } from '../handler.ts';
import { slicedPage } from '../views/page.ts';
import { runViewOf, shortRunOf } from '../views/run.ts';
import { previewTrigger } from './preview.ts';

const RUNS_PER_PAGE = 50;

/** The change is committed by now, so a failure of the wait must not look like a failure of the change. */
function waitAfterChange<Open extends { run: Run }>(
  { core, signal }: Request,
  open: Open,
  seconds: number,
): Promise<Open> {
  return waitWhileRunning(core, open, { seconds, signal }).catch((err: unknown) => {
    core.log.warn({ err, runId: open.run.id }, 'A waiting call could not read its run again');

    return open;
  });
}

export const workflowToolHandlers: Handlers<keyof typeof declared> = {
  async listWorkflows({ core, actor: { user } }, { collectionName, cursor }) {
    const offered = (await listPublished(core)).filter(({ stored, plan }) => {
      const { collection, name } = plan.workflow;
      if (!stored.triggers.mcp || !isForTeamOf(plan, user) || collection !== (collectionName ?? collection))
        return false;
      if (collection === '' || core.database.catalog().collections.has(collection))
        return mayReadCollection(core, user, collection);

      core.log.warn(
        { workflow: name, collection },
        'A workflow is not listed, because its collection is gone',
      );

      return false;
    });
    const { items, nextCursor } = slicedPage(offered, { limit: MAX_PAGE, cursor });

    return {
      workflows: items.map(({ plan: { workflowId, workflow } }) => ({
        ...workflow,
        workflowId,
        collectionName: workflow.collection,
      })),
      nextCursor: nextCursor ?? undefined,
    };
  },

  async getMcpWorkflow({ core, actor }, { workflowId }) {
    const published = await findPublished(core, workflowId);
    assertTriggerOpen(published, actor.user, 'mcp');
    const { name, collection } = published.plan.workflow;

    return { workflowId, name, collectionName: collection, mcpEnabled: published.stored.triggers.mcp };
  },

  async triggerWorkflow(request, input) {
    const started = await startRun(request.core, request.actor, { ...input, type: 'mcp' });
    const { run } = await waitAfterChange(request, { run: started }, input.waitSeconds);

    return { runId: run.id, runState: run.state };
  },

  async getWorkflowRun({ core, actor, signal }, { runId, waitSeconds }) {
    const open = await openRun(core, actor, runId);

    return runViewOf(core, actor, await waitWhileRunning(core, open, { seconds: waitSeconds, signal }));
  },

  async listWorkflowRuns({ core, actor }, { cursor, ...filter }) {
    const own = { ...filter, team: actor.user.team, triggerType: 'mcp' as const };
    const { runs, nextCursor } = await pageOfVisibleRuns(core, actor, own, { limit: RUNS_PER_PAGE, cursor });

    return {
      runs: await Promise.all(runs.map(async (run) => shortRunOf(core, run, await core.plans.of(run)))),
      nextCursor,
    };
  },

  previewWorkflow: (request, input) => previewTrigger(request, { ...input, type: 'mcp' }),

  async submitWorkflowInput(request, { runId, waitSeconds, ...reply }) {
    const { core, actor } = request;
    const answered = await answerRun(core, actor, runId, reply);

    return runViewOf(core, actor, await waitAfterChange(request, answered, waitSeconds));
  },

  async abortWorkflowRun({ core, actor }, { runId, reason }) {
    const { run } = await abortRun(core, actor, runId, reason);

    return { runId: run.id, runState: run.state };
  },

  listAllowedTools: async ({ core, actor }) => ({ tools: allowedTools(core.settings, actor) }),
};
