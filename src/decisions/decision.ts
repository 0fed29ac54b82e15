import type { Actor } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { type Approval, decideIfPending } from '../store/approvals.ts';
import type { Transaction } from '../store/sql.ts';
import { type Notifier, tellRequester } from './approval-notices.ts';

export interface Verdict {
  id: number;
  decision: 'approve' | 'reject';
  comment?: string;
  revision?: number;
}

/** On top of the time limit of what was approved, for its outcome to be recorded. */
export const GRACE_MS = 5000;

export function alreadyDecided(): CountersignError {
  return new CountersignError('conflict', 'This request has been decided already.');
}

/** Completes "request 7 for …". */
function matterOf({ proposal, actionName }: Pick<Approval, 'proposal' | 'actionName'>): string {
  return proposal ? 'a proposed change' : `the action "${actionName}"`;
}

/** Of two decisions at the same moment, the conditional update lets one through. */
export async function recordDecision(
  core: Parts<'activity' | 'signals'> & Notifier,
  transaction: Transaction,
  actor: Actor,
  approval: Approval,
  { decision, comment }: Verdict,
): Promise<void> {
  const { id, collectionName, recordIds } = approval;
  const isApproved = decision === 'approve';
  const isFirst = await decideIfPending(transaction, id, {
    status: isApproved ? 'running' : 'rejected',
    decidedBy: actor.user.id,
    decidedAt: core.now(),
    comment: comment ?? null,
  });
  if (!isFirst) throw alreadyDecided();

  await core.activity.write(transaction, authorOf(actor), {
    action: `${decision}${approval.proposal ? 'Change' : 'Action'}`,
    label: `${isApproved ? 'approved' : 'rejected'} request ${id} for ${matterOf(approval)}`,
    collectionName,
    recordIds,
    detail: comment,
  });
  if (actor.user.id !== approval.userId)
    await tellRequester(core, transaction, approval, isApproved ? 'was approved' : 'was rejected');
  transaction.afterCommit(() => core.signals.refreshPages());
}
