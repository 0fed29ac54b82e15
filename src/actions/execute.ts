import { randomUUID } from 'node:crypto';
import type { Actor } from '../access/actor.ts';
import { lastingTokenOf } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import { commitBeforehand, viaOf } from '../changes/audited-writes.ts';
import { recordOutcome } from '../changes/outcomes.ts';
import type { Core, Parts } from '../core.ts';
import { type Notifier, tellApprovers } from '../decisions/approval-notices.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { type CallKey, settleCall } from '../store/action-calls.ts';
import { insertApprovalIfNew } from '../store/approvals.ts';
import { lock } from '../store/migrate.ts';
import { holdUpload } from '../store/uploads.ts';
import { basisOf } from './approval-basis.ts';
import { type ActionCall, type ActionRequest, needsApproval, openCall } from './call.ts';
import { detailOf, invoke, logEntryOfCall } from './invoke.ts';
import { earlierAnswer, KeyTaken, keyOf, takeKey } from './once.ts';
import { type CheckedForm, checkForm, completeValues, valuesToRun } from './values.ts';

interface Submission {
  call: ActionCall;
  checked: CheckedForm;
  given: Values;
  reasoning: string | undefined;
  key: CallKey | undefined;
}

type Execution = ActionRequest & { values?: Values; reasoning?: string; idempotencyKey?: string };

export async function executeAction(
  core: Core,
  actor: Actor,
  execution: Execution,
): Promise<{ message: string } | { approvalId: number }> {
  const { values: given = {}, reasoning, idempotencyKey, ...request } = execution;
  const key = keyOf(actor.user.id, idempotencyKey, [request, Object.entries(given).sort()]);

  // Looked up before the records are: the first call may have deleted them.
  const earlier = key && (await earlierAnswer(core, key));
  if (earlier && 'errorCode' in earlier && earlier.errorCode)
    throw new CountersignError(earlier.errorCode, earlier.message);
  if (earlier) return earlier;

  const call = await openCall(core, actor.user, 'direct', request);
  const submission = { call, checked: await checkForm(core, call, given), given, reasoning, key };

  try {
    return (await needsApproval(core, call))
      ? { approvalId: await requestApproval(core, actor, submission) }
      : { message: await runNow(core, actor, submission) };
  } catch (error) {
    if (error instanceof KeyTaken) return executeAction(core, actor, execution);
    throw error;
  }
}

async function runNow(
  core: Core,
  actor: Actor,
  { call, checked, given, reasoning, key }: Submission,
): Promise<string> {
  const author = authorOf(actor);
  const logEntry = logEntryOfCall(call, author);
  const values = await valuesToRun(core, checked, given);
  const outcomeOf = await commitBeforehand(core, async (transaction) => {
    await takeKey(core, transaction, key);

    return core.activity.write(transaction, author, { ...logEntry, status: 'pending', detail: reasoning });
  });

  const outcome = await invoke(core, { ...call, author, values, idempotencyKey: randomUUID() });
  const { status, message } = outcome;
  await recordOutcome(
    core,
    author,
    { ...logEntry, status, detail: detailOf(outcome), outcomeOf },
    async (transaction) => {
      const errorCode = status === 'unknown' ? 'action_failed' : undefined;
      if (key) await settleCall(transaction, key, status === 'failed' ? undefined : { message, errorCode });
      transaction.afterCommit(() => core.signals.refreshPages());
    },
  );
  if (outcome.status === 'completed') return outcome.message;

  core.activity.recorded.add(outcome.error);
  throw outcome.error;
}

function requestApproval(
  core: Parts<'store' | 'activity' | 'signals'> & Notifier,
  actor: Actor,
  { call, checked, given, reasoning, key }: Submission,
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
    await takeKey(core, transaction, key);

    const { id, isNew } = await insertApprovalIfNew(transaction, request);
    if (isNew) await tellApprovers(core, transaction, { ...request, id }, 'is waiting for approval', user.id);
    if (key) await settleCall(transaction, key, { approvalId: id });
    for (const upload of checked.uploads.values())
      await holdUpload(transaction, upload.id, { kind: 'approval', id });
    await core.activity.write(transaction, author, {
      ...logEntryOfCall(call, author),
      action: 'requestApproval',
      label: `requested approval ${id} for the action "${action.name}"${viaOf(author)}`,
      detail: reasoning,
    });
    transaction.afterCommit(() => core.signals.refreshPages());

    return id;
  });
}
