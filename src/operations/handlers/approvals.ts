import { decideApproval, maySee, openApproval, whoMayApprove } from '../../runs/requests/decide.ts';
import { proposeChange } from '../../runs/requests/propose.ts';
import { waitForOutcome } from '../../runs/requests/wait.ts';
import { listApprovals } from '../../store/approvals.ts';
import type { Handlers, Request } from '../handler.ts';
import { approvalViewOf } from '../views/approval.ts';
import { visiblePage } from '../views/page.ts';
import { peopleOf } from '../views/run.ts';

async function standingOf({ core, actor: { user }, signal }: Request, id: number, seconds: number) {
  const approval = await waitForOutcome(core, await openApproval(core, user, id), { seconds, signal });
  const approvers = approval.status === 'pending' ? await whoMayApprove(core, approval) : undefined;

  return { ...(await approvalViewOf(core, user, approval)), mayDecide: approvers?.map(({ email }) => email) };
}

export const approvalHandlers: Handlers<
  'listApprovals' | 'decideApproval' | 'getApproval' | 'proposeChange'
> = {
  listApprovals({ core, actor: { user } }, { id, status, mine, ...paging }) {
    const people = peopleOf(core);

    return visiblePage(
      paging,
      (afterId, limit) =>
        listApprovals(core.store, { id, status, afterId, userId: mine ? user.id : undefined }, limit),
      async (approvals) => {
        const shown = [];
        for (const each of approvals) {
          if (await maySee(core, user, each)) shown.push(await approvalViewOf(core, user, each, people));
        }

        return shown;
      },
    );
  },

  decideApproval: async ({ core, actor }, verdict) =>
    approvalViewOf(core, actor.user, await decideApproval(core, actor, verdict)),

  getApproval: (request, { approvalRequestId, waitSeconds }) =>
    standingOf(request, approvalRequestId, waitSeconds),

  async proposeChange(request, { writes, reason }) {
    const id = await proposeChange(request.core, request.actor, writes, reason);
    const { url, changes = [], mayDecide = [] } = await standingOf(request, id, 0);

    return { approvalRequestId: String(id), url, changes, mayDecide };
  },
};
