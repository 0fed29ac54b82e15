import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { undoIn } from '../machine/undo.ts';
import type { ApprovalRequest } from '../store/approvals.ts';
import { findUser, type User } from '../store/users.ts';
import { isWrittenAsRequester, mayApproveRequest, proposalOf, statusOfRequest } from '../tasks/request.ts';
import { writeAndRollBack } from './rehearsal.ts';

/**
 * What a constraint would say to a pending proposal, from writes that are rolled back. Only somebody who may approve
 * is told, since it speaks of other rows. An undo is not tried: it restores hidden values that its proposal lacks.
 */
export async function foreseeRefusal(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  approver: User,
  request: ApprovalRequest,
): Promise<string | undefined> {
  const proposal = proposalOf(request);
  const isOpen = statusOfRequest(request.run) === 'pending' && !undoIn(request.data);
  if (proposal?.type !== 'change' || !isOpen || !(await mayApproveRequest(core, approver, request)))
    return undefined;

  const writer = isWrittenAsRequester(request) ? await findUser(core.store, request.run.userId) : approver;
  if (!writer) return undefined;

  try {
    await writeAndRollBack(core, writer, proposal.writes);

    return undefined;
  } catch (error) {
    if (!(error instanceof CountersignError) || error.retryable) throw error;

    return error.code === 'constraint_violation' ? error.message : undefined;
  }
}
