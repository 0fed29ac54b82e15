import { actionRuleOf } from '../access/action-rules.ts';
import type { Actor } from '../access/actor.ts';
import { grantsOf } from '../access/grants.ts';
import type { Author } from '../audit/log.ts';
import { commitBeforehand } from '../changes/audited-writes.ts';
import { recordOutcome } from '../changes/outcomes.ts';
import type { Core, Parts } from '../core.ts';
import { settleRequest } from '../decisions/approval-notices.ts';
import { GRACE_MS, recordDecision, type Verdict } from '../decisions/decision.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import { type Approval, setApprovalRun } from '../store/approvals.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import { mayReadAll } from '../tasks/readable.ts';
import { type Task, whyNotAnswerTask } from '../tasks/task.ts';
import { assertApproverHasSeen } from './approval-basis.ts';
import { openCall } from './call.ts';
import { detailOf, type Invocation, invoke, logEntryOfCall } from './invoke.ts';
import { checkForm, valuesToRun } from './values.ts';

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

/** Whoever may approve the action, and read all that it is about. */
export async function isFor(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  approval: Approval,
): Promise<boolean> {
  const { collectionName, recordIds } = approval;
  if (!actionRuleOf(core.settings, user, approval.actionName).can.includes('approve')) return false;
  if (recordIds.length > 0) return mayReadAll(core, user, taskOf(approval).subjects);

  // An action on no record may touch any.
  const grants = grantsOf(core.settings, user, 'direct', core.now());

  return grants.can(collectionName, 'read') && !grants.scope(collectionName);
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

export async function approve(core: Core, actor: Actor, approval: Approval, verdict: Verdict): Promise<void> {
  const invocation = await invocationOf(core, approval);
  await assertApproverHasSeen(core, approval, invocation, {
    userId: actor.user.id,
    revision: verdict.revision,
  });
  const { author } = invocation;
  const logEntry = logEntryOfCall(invocation, author);
  const outcomeOf = await commitBeforehand(core, async (transaction) => {
    await recordDecision(core, transaction, actor, approval, verdict);

    const activityId = await core.activity.write(transaction, author, {
      ...logEntry,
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
    { ...logEntry, status: outcome.status, detail: detailOf(outcome), outcomeOf },
    (transaction) => settleRequest(core, transaction, approval, ['running', 'unknown'], outcome),
  );
  core.signals.refreshPages();
}
