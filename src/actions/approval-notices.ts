import type { Parts } from '../core/core.ts';
import { type Audience, insertNotice } from '../notices/notice.ts';
import type { Approval } from '../store/approvals.ts';
import type { Transaction } from '../store/sql.ts';

export type Notifier = Parts<'settings' | 'url' | 'now'>;
type Request = Pick<Approval, 'id' | 'actionName' | 'userId'>;

function tell(
  core: Notifier,
  transaction: Transaction,
  { id, actionName }: Request,
  what: string,
  audience: Audience,
): Promise<void> {
  return insertNotice(core, transaction, {
    text: `${actionName}: request ${id} ${what}.`,
    link: `${core.url()}/inbox?approval=${id}`,
    audience,
    entries: [],
  });
}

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
