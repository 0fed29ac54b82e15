import { actionRuleOf } from '../access/action-rules.ts';
import type { Actor } from '../access/actor.ts';
import { grantsOf } from '../access/grants.ts';
import { type Author, authorOf, type Deed, SYSTEM } from '../audit/log.ts';
import { commitBeforehand } from '../changes/audited-writes.ts';
import { recordOutcome } from '../changes/outcomes.ts';
import type { Core, Parts } from '../core/core.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import {
  type Approval,
  decideIfPending,
  findApproval,
  listApprovals,
  setApprovalRun,
  settleApprovalIf,
} from '../store/approvals.ts';
import type { Transaction } from '../store/sql.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import { mayReadAll } from '../tasks/readable.ts';
import { refuseIf, type Task, whyNotAnswerTask } from '../tasks/task.ts';
import { assertApproverHasSeen } from './approval-basis.ts';
import { type Notifier, tellRequester } from './approval-notices.ts';
import { openCall } from './call.ts';
import { deedOfCall, detailOf, type Invocation, invoke } from './invoke.ts';
import { checkForm, valuesToRun } from './values.ts';

/** On top of the action's time limit, for its outcome to be recorded. */
const GRACE_MS = 5000;
const BATCH = 100;
const INTERRUPTED =
  'Outcome unknown: the action was interrupted, and may or may not have happened. Look before asking for it again.';

const IN_DOUBT = 'was interrupted, and may or may not have run';

export interface Verdict {
  id: number;
  decision: 'approve' | 'reject';
  comment?: string;
  revision?: number;
}

function taskOf({ userId, actionName, collectionName: collection, recordIds }: Approval): Task {
  return {
    requesterIds: [userId],
    subjects: recordIds.map((id) => ({ collection, id })),
    approves: actionName,
  };
}

export function whyNotApprove(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  approval: Approval,
): Promise<string | undefined> {
  return whyNotAnswerTask(core, user, taskOf(approval));
}

/** Its requester sees a request, and so does whoever may approve the action and read all that it is about. */
export async function maySee(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  approval: Approval,
): Promise<boolean> {
  const { collectionName, recordIds } = approval;
  if (approval.userId === user.id) return true;
  if (!actionRuleOf(core.settings, user, approval.actionName).can.includes('approve')) return false;
  if (recordIds.length > 0) return mayReadAll(core, user, taskOf(approval).subjects);

  // An action on no record may touch any.
  const grants = grantsOf(core.settings, user, 'direct', core.now());

  return grants.can(collectionName, 'read') && !grants.scope(collectionName);
}

async function openApproval(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  user: User,
  id: number,
): Promise<Approval> {
  const approval = await findApproval(core.store, id);
  if (approval && (await maySee(core, user, approval))) return approval;

  throw new CountersignError('not_found', 'There is no such approval request that you can see.');
}

function alreadyDecided(): CountersignError {
  return new CountersignError('conflict', 'This request has been decided already.');
}

/** Whoever sees a request may reject it: for its requester, that withdraws it. */
export async function decideApproval(core: Core, actor: Actor, verdict: Verdict): Promise<Approval> {
  const approval = await openApproval(core, actor.user, verdict.id);
  if (approval.status !== 'pending') throw alreadyDecided();

  if (verdict.decision === 'approve') await approve(core, actor, approval, verdict);
  else await core.store.transaction((transaction) => record(core, transaction, actor, approval, verdict));

  return (await findApproval(core.store, approval.id)) ?? approval;
}

/** Of two decisions at the same moment, the conditional update lets one through. */
async function record(
  core: Parts<'activity' | 'signals'> & Notifier,
  transaction: Transaction,
  actor: Actor,
  approval: Approval,
  { decision, comment }: Verdict,
): Promise<void> {
  const { id, actionName, collectionName, recordIds } = approval;
  const isApproved = decision === 'approve';
  const isFirst = await decideIfPending(transaction, id, {
    status: isApproved ? 'running' : 'rejected',
    decidedBy: actor.user.id,
    decidedAt: core.now(),
    comment: comment ?? null,
  });
  if (!isFirst) throw alreadyDecided();

  await core.activity.write(transaction, authorOf(actor), {
    action: isApproved ? 'approveAction' : 'rejectAction',
    label: `${isApproved ? 'approved' : 'rejected'} request ${id} for the action "${actionName}"`,
    collectionName,
    recordIds,
    detail: comment,
  });
  if (actor.user.id !== approval.userId)
    await tellRequester(core, transaction, approval, isApproved ? 'was approved' : 'was rejected');
  transaction.afterCommit(() => core.signals.refreshPages());
}

/** The requester's permissions, the records and the form are checked as they are now. */
async function invocationOf(core: Core, approval: Approval): Promise<Invocation> {
  const { id, userId, channel, client, values, idempotencyKey } = approval;
  const author: Author = { userId, channel, client };

  try {
    const user = await findUserIfActive(core.store, userId, approval.tokenId);
    if (!user)
      throw new CountersignError('forbidden', 'Your account is disabled, or your token was revoked.');

    const call = await openCall(core, user, 'direct', approval);
    const checked = await checkForm(core, call, values, { userIds: [], holder: { kind: 'approval', id } });

    return { ...call, author, idempotencyKey, values: await valuesToRun(core, checked, values) };
  } catch (cause) {
    const { retryable, message } = toSafeError(cause);
    if (retryable) throw cause;

    throw new CountersignError(
      'unprocessable',
      `The requester could not run this now, and would be told: ${message}`,
    );
  }
}

async function approve(core: Core, actor: Actor, approval: Approval, verdict: Verdict): Promise<void> {
  refuseIf(await whyNotApprove(core, actor.user, approval));

  const invocation = await invocationOf(core, approval);
  await assertApproverHasSeen(core, approval, invocation, {
    userId: actor.user.id,
    revision: verdict.revision,
  });
  const { author } = invocation;
  const deed = deedOfCall(invocation, author);
  const outcomeOf = await commitBeforehand(core, async (transaction) => {
    await record(core, transaction, actor, approval, verdict);

    const activityId = await core.activity.write(transaction, author, {
      ...deed,
      status: 'pending',
      detail: `Approved by ${actor.user.email}.`,
    });
    const dueAt = core.now() + core.settings.limits.callSeconds * 1000 + GRACE_MS;
    await setApprovalRun(transaction, approval.id, { activityId, dueAt });

    return activityId;
  });

  const outcome = await invoke(core, invocation);
  await recordOutcome(
    core,
    author,
    { ...deed, status: outcome.status, detail: detailOf(outcome), outcomeOf },
    async (transaction) => {
      const isSettled = await settleApprovalIf(transaction, approval.id, ['running', 'unknown'], outcome);
      if (isSettled && outcome.status !== 'completed')
        await tellRequester(core, transaction, approval, outcome.status === 'failed' ? 'failed' : IN_DOUBT);
    },
  );
  core.signals.refreshPages();
}

/** An approved action is never run a second time: if its process died, the request says so. */
export async function settleInterruptedApprovals(
  core: Parts<'store' | 'activity' | 'signals'> & Notifier,
): Promise<void> {
  const overdue = await listApprovals(core.store, { status: 'running', dueBefore: core.now() }, BATCH);

  for (const { id, actionName, activityId, userId } of overdue) {
    const deed: Deed = {
      action: 'executeAction',
      label: `ran the action "${actionName}"`,
      status: 'unknown',
      detail: INTERRUPTED,
      outcomeOf: activityId,
    };

    await core.store.transaction(async (transaction) => {
      if (
        !(await settleApprovalIf(transaction, id, ['running'], { status: 'unknown', message: INTERRUPTED }))
      )
        return;

      await core.activity.write(transaction, SYSTEM, deed);
      await tellRequester(core, transaction, { id, actionName, userId }, IN_DOUBT);
      transaction.afterCommit(() => core.signals.refreshPages());
    });
  }
}
