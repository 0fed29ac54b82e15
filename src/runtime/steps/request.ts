import { actionCall } from '../../actions/effect.ts';
import type { Step } from '../../definition/workflow.ts';
import { askAfresh, type OpenRequest } from '../../runs/requests/asking.ts';
import { isRequest } from '../../store/approvals.ts';
import { isDirect } from '../../tasks/request.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

function requestOf({ open }: StepContext): OpenRequest {
  if (isRequest(open)) return open;

  throw new TypeError('A run of a built-in plan is an approval request');
}

/** The one step of an approval request. It asks only if the gate has found its rows changed since the answer. */
export const request: Runner<Step> = {
  asksItself: true,
  async decide(context) {
    const approved = context.question?.proposal;
    if (approved) return { kind: 'effect', intent: approved };

    const { question, sources, shown } = await askAfresh(context.core, context, requestOf(context));
    context.drawOn(sources);

    // The gate says whom a rule wants asked.
    return isDirect(context.open)
      ? { kind: 'effect', intent: question.proposal }
      : { kind: 'ask', question, shown };
  },
  planCall(context, { values }) {
    const { core, user } = context;
    const { id: runId, request: header } = requestOf(context).run;

    return actionCall(core, { ...header, user, route: 'direct', values, files: { userIds: [], runId } });
  },
};
