import { VERSION } from '../package.ts';
import type { Plan } from './run.ts';

/** No workflow's id begins like this. */
export const BUILT_IN = 'built-in:';

/** It asks once, and then has its effect. An outage or a lock does not cost it its approval: it is tried again. */
function requestPlan(request: NonNullable<Plan['request']>): Plan {
  return {
    request,
    workflowId: BUILT_IN + request,
    version: 1,
    writtenBy: VERSION,
    children: new Map(),
    workflow: {
      name: 'Approval request',
      collection: '',
      steps: [
        { id: 'request', type: 'change', mode: 'confirm', writes: [], retry: { times: 10, after: '5s' } },
        { id: 'end', type: 'end' },
      ],
    },
  };
}

/** An approval request is a run of one of these. */
export const REQUEST_PLANS = { change: requestPlan('change'), action: requestPlan('action') };
