import { randomUUID } from 'node:crypto';
import type { Actor } from '../access/actor.ts';
import { lastingTokenOf } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import { commitBeforehand, viaOf } from '../changes/audited-writes.ts';
import { recordOutcome } from '../changes/outcomes.ts';
import type { Core, Parts } from '../core/core.ts';
import { type Notifier, tellApprovers } from '../decisions/approval-notices.ts';
import type { Values } from '../definition/value.ts';
import { insertApprovalIfNew } from '../store/approvals.ts';
import { lock } from '../store/migrate.ts';
import { holdUpload } from '../store/uploads.ts';
import { basisOf } from './approval-basis.ts';
import { type ActionCall, type ActionRequest, needsApproval, openCall } from './call.ts';
import { deedOfCall, detailOf, invoke } from './invoke.ts';
import { type CheckedForm, checkForm, completeValues, valuesToRun } from './values.ts';

interface Submission {
  call: ActionCall;
  checked: CheckedForm;
  given: Values;
  reasoning: string | undefined;
}

export async function executeAction(
  core: Core,
  actor: Actor,
  { values: given = {}, reasoning, ...request }: ActionRequest & { values?: Values; reasoning?: string },
): Promise<{ message: string } | { approvalId: number }> {
  const call = await openCall(core, actor.user, 'direct', request);
  const submission = { call, checked: await checkForm(core, call, given), given, reasoning };

  return (await needsApproval(core, call))
    ? { approvalId: await requestApproval(core, actor, submission) }
    : { message: await runNow(core, actor, submission) };
}

async function runNow(
  core: Core,
  actor: Actor,
  { call, checked, given, reasoning }: Submission,
): Promise<string> {
  const author = authorOf(actor);
  const deed = deedOfCall(call, author);
  const values = await valuesToRun(core, checked, given);
  const outcomeOf = await commitBeforehand(core, (transaction) =>
    core.activity.write(transaction, author, { ...deed, status: 'pending', detail: reasoning }),
  );

  const outcome = await invoke(core, { ...call, author, values, idempotencyKey: randomUUID() });
  await recordOutcome(core, author, {
    ...deed,
    status: outcome.status,
    detail: detailOf(outcome),
    outcomeOf,
  });
  if (outcome.status === 'completed') return outcome.message;

  core.activity.recorded.add(outcome.error);
  throw outcome.error;
}

function requestApproval(
  core: Parts<'store' | 'activity' | 'signals'> & Notifier,
  actor: Actor,
  { call, checked, given, reasoning }: Submission,
): Promise<number> {
  const { action, user, records } = call;
  const author = authorOf(actor);
  const request = {
    ...author,
    idempotencyKey: randomUUID(),
    userId: user.id,
    tokenId: lastingTokenOf(actor),
    collectionName: action.collection,
    actionName: action.name,
    recordIds: records.map(({ id }) => id),
    values: completeValues(checked, given),
    files: [...checked.uploads].map(([field, { name, mimeType, size }]) => ({ field, name, mimeType, size })),
    reasoning: reasoning ?? null,
    basis: basisOf(call),
    createdAt: core.now(),
  };

  return core.store.transaction(async (transaction) => {
    await lock(transaction, `approvals:${user.id}`);

    const { id, isNew } = await insertApprovalIfNew(transaction, request);
    if (isNew) await tellApprovers(core, transaction, { ...request, id }, 'is waiting for approval', user.id);
    for (const upload of checked.uploads.values())
      await holdUpload(transaction, upload.id, { kind: 'approval', id });
    await core.activity.write(transaction, author, {
      ...deedOfCall(call, author),
      action: 'requestApproval',
      label: `requested approval ${id} for the action "${action.name}"${viaOf(author)}`,
      detail: reasoning,
    });
    transaction.afterCommit(() => core.signals.refreshPages());

    return id;
  });
}
