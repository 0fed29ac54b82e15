import { answerRun } from '../../runs/answer.ts';
import { openRun, pageOfVisibleRuns } from '../../runs/run-access.ts';
import { abortRun } from '../../runs/steer.ts';
import { startRun } from '../../runs/trigger.ts';
import { waitWhileRunning } from '../../runs/wait.ts';
import type { RunWithData } from '../../store/runs.ts';
import { teamsOf } from '../../store/users.ts';
import { allowedTools, mayCall } from '../authorize.ts';
import { WIRE_STATES } from '../declared/run-shapes.ts';
import type * as declared from '../declared/workflow-tools.ts';
import { getWorkflowRun } from '../declared/workflow-tools.ts';
import type { Handlers, Request } from '../handler.ts';
import type { Declared } from '../registry.ts';
import { namesOf, runViewOf, shortRunOf } from '../views/run.ts';
import { rowsOfRun } from '../views/run-rows.ts';
import { summaryOf } from '../views/summary.ts';
import { previewTrigger } from './preview.ts';
import { waitAfterChange } from './wait-after-change.ts';

const RUNS_PER_PAGE = 50;

type Waited = Pick<RunWithData, 'run'> | RunWithData;

async function summaryAfter({ core, actor }: Request, waited: Waited): ReturnType<typeof summaryOf> {
  const { run } = waited;

  return summaryOf(
    core,
    actor,
    'data' in waited ? { ...waited, plan: await core.plans.of(run) } : await openRun(core, actor, run.id),
  );
}

type Names = Exclude<keyof typeof declared & keyof Declared, 'listWorkflows' | 'getMcpWorkflow'>;

export const workflowToolHandlers: Handlers<Names> = {
  async triggerWorkflow(request, input) {
    const { core, actor } = request;
    const started = await startRun(core, actor, { ...input, type: 'mcp' });
    const waited = await waitAfterChange<Waited>(request, { run: started }, input.waitSeconds);
    const receipt = { runId: waited.run.id, runState: WIRE_STATES[waited.run.state] };
    if (input.waitSeconds === 0 || !mayCall(core.settings, actor, getWorkflowRun)) return receipt;

    // The run has started, and that must reach the caller even if its summary cannot.
    return { ...receipt, summary: await summaryAfter(request, waited).catch(() => undefined) };
  },

  async getWorkflowRun({ core, actor, signal }, { runId, waitSeconds: seconds, withRows }) {
    const open = await waitWhileRunning(core, await openRun(core, actor, runId), { seconds, signal });

    return {
      ...(await runViewOf(core, actor, open)),
      rows: withRows ? await rowsOfRun(core, actor, open) : undefined,
    };
  },

  async listWorkflowRuns({ core, actor }, { cursor, ...filter }) {
    const own = { ...filter, teams: teamsOf(actor.user), triggerType: 'mcp' as const };
    const { runs, nextCursor } = await pageOfVisibleRuns(core, actor, own, { limit: RUNS_PER_PAGE, cursor });

    const views = runs.map(async (run) => {
      const plan = await core.plans.of(run);

      return { ...(await shortRunOf(core, actor, run, plan)), ...(await namesOf(core, actor, run, plan)) };
    });

    return { runs: await Promise.all(views), nextCursor };
  },

  previewWorkflow: (request, input) => previewTrigger(request, { ...input, type: 'mcp' }),

  async submitWorkflowInput(request, { runId, waitSeconds, ...reply }) {
    const { core, actor } = request;
    const answered = await answerRun(core, actor, runId, reply);

    return runViewOf(core, actor, await waitAfterChange(request, answered, waitSeconds));
  },

  async abortWorkflowRun({ core, actor }, { runId, reason }) {
    const { run } = await abortRun(core, actor, runId, reason);

    return { runId: run.id, runState: WIRE_STATES[run.state] };
  },

  listAllowedTools: async ({ core, actor }) => ({ tools: allowedTools(core.settings, actor) }),
};
