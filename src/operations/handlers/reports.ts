import { outlineOf } from '../../definition/public-outline.ts';
import { reportOnWorkflows } from '../../runs/report.ts';
import type * as declared from '../declared/reports.ts';
import type { Handlers } from '../handler.ts';
import { spanOf } from './run-filter.ts';
import { openWorkflow } from './workflows.ts';

export const reportHandlers: Handlers<keyof typeof declared> = {
  // Figures hold no values, so an assistant gets its user's: not just those of the runs that it may open.
  getWorkflowStats: ({ core, actor }, { workflowId, ...period }) =>
    reportOnWorkflows(core, { ...actor, channel: 'api' }, { workflowId, ...spanOf(core.settings, period) }),

  getWorkflowDiagram: async (request, { id }) => ({
    definition: outlineOf((await openWorkflow(request, id)).plan.workflow),
  }),
};
