import type { RunStatus } from '../../machine/run.ts';
import { hasEnded } from '../../machine/run.ts';
import { decideRequest, openRequest, withdrawRequest } from '../../runs/requests/decide.ts';
import { proposeChange } from '../../runs/requests/propose.ts';
import { waitWhileRunning } from '../../runs/wait.ts';
import { foreseeRefusal } from '../../runtime/trial.ts';
import { listRequests } from '../../store/approvals.ts';
import { mayApproveRequest, maySeeRequest, statusOfRequest } from '../../tasks/request.ts';
import type { RequestStatus } from '../../vocabulary.ts';
import type { Handlers, Request } from '../handler.ts';
import { approvalViewOf } from '../views/approval.ts';
import { emailsOfThoseWho } from '../views/deciders.ts';
import { visiblePage } from '../views/page.ts';
import { labelsOfRows } from '../views/record-label.ts';
import { peopleOf } from '../views/run.ts';

/** What the run of a request with that status can be at. */
const RUN_STATUSES: Record<RequestStatus, RunStatus[]> = {
  pending: ['waiting'],
  running: ['running', 'waiting'],
  completed: ['finished'],
  failed: ['aborted'],
  unknown: ['aborted'],
  rejected: ['aborted'],
};

export async function standingOf({ core, actor, signal }: Request, id: number, seconds: number) {
  const opened = await openRequest(core, actor.user, id);
  const request = await waitWhileRunning(core, opened, { seconds, signal }, (run) => !hasEnded(run));
  const view = await approvalViewOf(core, actor, request);
  if (view.status !== 'pending') return { ...view, mayDecide: undefined };

  return {
    ...view,
    mayDecide: await emailsOfThoseWho(core, (user) => mayApproveRequest(core, user, request)),
  };
}

export const approvalHandlers: Handlers<
  'listApprovals' | 'tryApproval' | 'decideApproval' | 'getApproval' | 'proposeChange' | 'withdrawApproval'
> = {
  listApprovals({ core, actor }, { id, status, mine, ...paging }) {
    const { user } = actor;
    const people = peopleOf(core);
    const filter = { id, statuses: status && RUN_STATUSES[status], userId: mine ? user.id : undefined };

    return visiblePage(
      paging,
      async (afterId, limit) => {
        const requests = await listRequests(core.store, { ...filter, afterId }, limit);

        return requests.map((request) => ({ id: request.run.request.id, request }));
      },
      async (rows) => {
        const shown = [];
        for (const { request } of rows) {
          const isWanted = status === undefined || status === statusOfRequest(request.run);
          if (!isWanted || !(await maySeeRequest(core, user, request))) continue;

          const view = await approvalViewOf(core, actor, request, people);
          const rowLabels =
            id === undefined ? undefined : await labelsOfRows(core, actor, view.changes ?? []);
          shown.push({ ...view, rowLabels });
        }

        return shown;
      },
    );
  },

  tryApproval: async ({ core, actor: { user } }, { id }) => ({
    refusal: await foreseeRefusal(core, user, await openRequest(core, user, id)),
  }),

  decideApproval: async ({ core, actor }, decision) =>
    approvalViewOf(core, actor, await decideRequest(core, actor, decision)),

  getApproval: (request, { approvalRequestId, waitSeconds }) =>
    standingOf(request, approvalRequestId, waitSeconds),

  async withdrawApproval({ core, actor }, { approvalRequestId: id }) {
    const { status, url } = await approvalViewOf(core, actor, await withdrawRequest(core, actor, id));

    return { approvalRequestId: String(id), status, url };
  },

  async proposeChange(request, { writes, reason }) {
    const id = await proposeChange(request.core, request.actor, writes, reason);
    const { url, changes = [], changeSummary, mayDecide = [] } = await standingOf(request, id, 0);

    return { approvalRequestId: String(id), url, changes, changeSummary, mayDecide };
  },
};
