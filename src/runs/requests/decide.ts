import type { Actor } from '../../access/actor.ts';
import * as actions from '../../actions/approvals.ts';
import type { Core, Parts } from '../../core.ts';
import { alreadyDecided, recordDecision, type Verdict } from '../../decisions/decision.ts';
import { CountersignError } from '../../errors.ts';
import { type Approval, findApproval } from '../../store/approvals.ts';
import { listUsers, type User } from '../../store/users.ts';
import { refuseIf } from '../../tasks/task.ts';
import { whyNotWrite } from './proposal-rules.ts';
import { writeProposal } from './write-proposal.ts';

type Reader = Parts<'settings' | 'database' | 'now'>;

export function whyNotApprove(core: Reader, user: User, approval: Approval): Promise<string | undefined> {
  return approval.proposal
    ? whyNotWrite(core, user, approval.proposal)
    : actions.whyNotApprove(core, user, approval);
}

/** Its requester sees a request, and so do those whom it is for. */
export async function maySee(core: Reader, user: User, approval: Approval): Promise<boolean> {
  if (approval.userId === user.id) return true;
  if (!approval.proposal) return actions.isFor(core, user, approval);

  return approval.decidedBy === user.id || (await whyNotApprove(core, user, approval)) === undefined;
}

export async function whoMayApprove(core: Reader & Parts<'store'>, approval: Approval): Promise<User[]> {
  const approvers: User[] = [];

  for (const user of await listUsers(core.store)) {
    if (user.disabledAt !== null || !(await maySee(core, user, approval))) continue;
    if ((await whyNotApprove(core, user, approval)) === undefined) approvers.push(user);
  }

  return approvers;
}

export async function openApproval(core: Reader & Parts<'store'>, user: User, id: number): Promise<Approval> {
  const approval = await findApproval(core.store, id);
  if (approval && (await maySee(core, user, approval))) return approval;

  throw new CountersignError('not_found', 'There is no such approval request that you can see.');
}

/** Whoever sees a request may reject it: for its requester, that withdraws it. */
export async function decideApproval(core: Core, actor: Actor, verdict: Verdict): Promise<Approval> {
  const approval = await openApproval(core, actor.user, verdict.id);
  const { proposal } = approval;
  if (approval.status !== 'pending') throw alreadyDecided();

  if (verdict.decision === 'reject') {
    await core.store.transaction((transaction) =>
      recordDecision(core, transaction, actor, approval, verdict),
    );
  } else {
    if (approval.channel === 'mcp' && approval.tokenId !== null && approval.tokenId === actor.tokenId)
      refuseIf('An assistant asked for this with the same token, so it must be approved in the web app.');
    refuseIf(await whyNotApprove(core, actor.user, approval));
    await (proposal
      ? writeProposal(core, actor, { ...approval, proposal }, verdict)
      : actions.approve(core, actor, approval, verdict));
  }

  return (await findApproval(core.store, approval.id)) ?? approval;
}
