import type { RunStatus } from '../../machine/run.ts';
import { hasEnded } from '../../machine/run.ts';
import { decideRequest, openRequest } from '../../runs/requests/decide.ts';
import { proposeChange } from '../../runs/requests/propose.ts';
import { waitWhileRunning } from '../../runs/wait.ts';
import { foreseeRefusal } from '../../runtime/trial.ts';
import { listRequests } from '../../store/approvals.ts';
import { listUsers } from '../../store/users.ts';
import { mayApproveRequest, maySeeRequest, statusOfRequest } from '../../tasks/request.ts';
import type { RequestStatus } from '../../vocabulary.ts';
import type { Handlers, Request } from '../handler.ts';
import { approvalViewOf } from '../views/approval.ts';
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

async function standingOf({ core, actor, signal }: Request, id: number, seconds: number) {
  const opened = await openRequest(core, actor.user, id);
  const request = await waitWhileRunning(core, opened, { seconds, signal }, (run) => !hasEnded(run));
  const view = await approvalViewOf(core, actor, request);
  if (view.status !== 'pending') return { ...view, mayDecide: undefined };

  const mayDecide: string[] = [];
  for (const each of await listUsers(core.store)) {
    if (each.disabledAt === null && (await mayApproveRequest(core, each, request)))
      mayDecide.push(each.email);
  }

  return { ...view, mayDecide };
}

export const approvalHandlers: Handlers<
  'listApprovals' | 'tryApproval' | 'decideApproval' | 'getApproval' | 'proposeChange'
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

  async proposeChange(request, { writes, reason }) {
    const id = await proposeChange(request.core, request.actor, writes, reason);
    const { url, changes = [], changeSummary, mayDecide = [] } = await standingOf(request, id, 0);

    return { approvalRequestId: String(id), url, changes, changeSummary, mayDecide };
  },
};
