import { approvalUrl, type Parts } from '../../core.ts';
import type { Entry } from '../../machine/run.ts';
import type { Audience, Notice } from '../../notices/notice.ts';
import type { ApprovalRequest } from '../../store/approvals.ts';
import { dataOfRequest, statusOfRequest } from '../../tasks/request.ts';
import type { RequestStatus } from '../../vocabulary.ts';
import { type OpenRun, waitingTaskAt } from '../open-run.ts';

const BAD_ENDINGS: Partial<Record<RequestStatus, string>> = {
  failed: 'failed',
  unknown: 'was interrupted, and may or may not have run',
};

/** Approvers hear that a request waits. Its requester hears of somebody else's decision, and of anything but success. */
export function noticesOfRequest(
  core: Parts<'url'>,
  open: OpenRun & ApprovalRequest,
  parked: Entry[],
): Notice[] {
  const { run, news } = open;
  const { id, actionName } = run.request;
  const requester: Audience = { kind: 'requester', userId: run.userId };
  const asking = parked.find(({ phase }) => phase === 'asking');
  const tell = (audience: Audience, what: string): Notice[] => [
    {
      text: `${actionName || 'Proposed change'}: request ${id} ${what}.`,
      link: approvalUrl(core, id),
      audience,
      entries: [],
      task: asking && waitingTaskAt(run, asking.stepIndex),
    },
  ];

  if (asking?.stepIndex === 0 || asking?.context.reason === 'needs-approval')
    return tell({ kind: 'approvers', approvalId: id, exceptId: run.userId }, 'is waiting for approval');
  if (asking) {
    const [exceptId] = dataOfRequest(open).toldUserIds ?? [];

    return tell(
      { kind: 'approvers', approvalId: id, exceptId },
      'is waiting for approval again, as its values have changed',
    );
  }
  if (news) return tell(requester, news.kind === 'declined' ? 'was rejected' : 'was approved');

  const ending = BAD_ENDINGS[statusOfRequest(run)];

  return ending ? tell(requester, ending) : [];
}
