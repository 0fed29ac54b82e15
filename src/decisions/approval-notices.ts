import { approvalUrl, type Parts } from '../core.ts';
import { type Audience, insertNotice } from '../notices/notice.ts';
import { type Approval, type ApprovalStatus, settleApprovalIf } from '../store/approvals.ts';
import type { Transaction } from '../store/sql.ts';

export type Notifier = Parts<'settings' | 'url' | 'now'>;
type Request = Pick<Approval, 'id' | 'actionName' | 'userId' | 'proposal'>;

const IN_DOUBT = 'was interrupted, and may or may not have run';

function tell(
  core: Notifier,
  transaction: Transaction,
  { id, actionName, proposal }: Request,
  what: string,
  audience: Audience,
): Promise<void> {
  return insertNotice(core, transaction, {
    text: `${proposal ? 'Proposed change' : actionName}: request ${id} ${what}.`,
    link: approvalUrl(core, id),
    audience,
    entries: [],
  });
}

export const ASKED_AGAIN = 'is waiting for approval again, as its values have changed';

/** `exceptId` is whoever caused it, and so knows. */
export function tellApprovers(
  core: Notifier,
  transaction: Transaction,
  request: Request,
  what: string,
  exceptId: number,
): Promise<void> {
  return tell(core, transaction, request, what, { kind: 'approvers', approvalId: request.id, exceptId });
}

export function tellRequester(
  core: Notifier,
  transaction: Transaction,
  request: Request,
  what: string,
): Promise<void> {
  return tell(core, transaction, request, what, { kind: 'requester', userId: request.userId });
}

/** Records what came of an approved request. Its requester hears of anything but success. */
export async function settleRequest(
  core: Notifier,
  transaction: Transaction,
  request: Request,
  from: ApprovalStatus[],
  outcome: { status: ApprovalStatus; message: string },
): Promise<boolean> {
  const isSettled = await settleApprovalIf(transaction, request.id, from, outcome);
  if (isSettled && outcome.status !== 'completed')
    await tellRequester(core, transaction, request, outcome.status === 'failed' ? 'failed' : IN_DOUBT);

  return isSettled;
}
