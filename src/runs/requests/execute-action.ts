import type { Actor } from '../../access/actor.ts';
import { grantsOf } from '../../access/grants.ts';
import { type ActionRequest, openCall } from '../../actions/call.ts';
import { actionCall } from '../../actions/effect.ts';
import { earlierAnswer, KeyTaken, keyOf, takeKey } from '../../actions/once.ts';
import { checkForm, completeValues } from '../../actions/values.ts';
import { authorOf } from '../../audit/log.ts';
import type { Core } from '../../core.ts';
import type { Values } from '../../definition/value.ts';
import { callEffect } from '../../effects/call.ts';
import { directSource, errorOf, viaOf } from '../../effects/direct.ts';
import { passGate, type Unapproved } from '../../effects/gate.ts';
import type { Outcome } from '../../effects/outcome.ts';
import { CountersignError } from '../../errors.ts';
import { holdFiles } from '../../forms/files.ts';
import { type CallAnswer, type CallKey, settleCall } from '../../store/action-calls.ts';
import { askToRun, underRule } from './asking.ts';
import { makeRequest } from './make.ts';

interface Submission extends ActionRequest {
  values: Values;
  reasoning?: string;
  key?: CallKey;
}

/** Runs an action at once or, if the gate wants it approved, makes a request of it. */
export async function executeAction(
  core: Core,
  actor: Actor,
  given: ActionRequest & { values?: Values; reasoning?: string; idempotencyKey?: string },
): Promise<{ message: string } | { approvalId: number }> {
  const { values = {}, reasoning, idempotencyKey, ...request } = given;
  const key = keyOf(actor.user.id, idempotencyKey, [request, Object.entries(values).sort()]);
  const submission = { ...request, values, reasoning, key };

  // Looked up before the records are: the first call may have deleted them.
  const earlier = key && (await earlierAnswer(core, key));
  if (earlier && 'errorCode' in earlier && earlier.errorCode)
    throw new CountersignError(earlier.errorCode, earlier.message);
  if (earlier) return earlier;

  try {
    const outcome = await runNow(core, actor, submission);
    if (outcome.kind === 'unapproved')
      return { approvalId: await requestApproval(core, actor, submission, outcome) };
    if (outcome.kind === 'done') return { message: String(outcome.result?.values.message) };

    throw errorOf(core, outcome);
  } catch (error) {
    if (error instanceof KeyTaken) return executeAction(core, actor, given);
    throw error;
  }
}

/** What a repeat with the same key is told. With nothing, the key is free again. */
function answerTo(outcome: Outcome): CallAnswer | undefined {
  if (outcome.kind === 'done') return { message: String(outcome.result?.values.message) };

  return outcome.kind === 'unknown'
    ? { message: outcome.detail ?? '', errorCode: 'action_failed' }
    : undefined;
}

function runNow(
  core: Core,
  actor: Actor,
  { reasoning, key, ...order }: Submission,
): ReturnType<typeof passGate> {
  const { user } = actor;
  const source = directSource(core, {
    user,
    author: authorOf(actor),
    grants: grantsOf(core.settings, user, 'direct', core.now()),
    suffix: viaOf(actor),
    detail: reasoning,
    whenAnnounced: (transaction) => takeKey(core, transaction, key),
    whenOver: (outcome, settlement, settle) =>
      settle(settlement, async (transaction) => {
        if (key) await settleCall(transaction, key, answerTo(outcome));
        transaction.afterCommit(() => core.signals.refreshPages());
      }),
  });

  return passGate(
    core,
    source,
    callEffect(core, () => actionCall(core, { ...order, user, route: 'direct' })),
  );
}

async function requestApproval(
  core: Core,
  actor: Actor,
  submission: Submission,
  { demand }: Unapproved,
): Promise<number> {
  const { values, reasoning = null, key } = submission;
  const call = await openCall(core, actor.user, 'direct', submission);
  const checked = await checkForm(core, call, values);
  const { collection: collectionName, name: actionName } = call.action;
  const files = checked.files.map(({ field, file }) => ({ field, ...file }));

  const asking = askToRun(core, call, completeValues(checked, values));

  return makeRequest(core, actor, {
    header: { collectionName, actionName, recordIds: call.records.map(({ id }) => id), reasoning },
    asking: demand ? underRule(asking, demand) : asking,
    inputs: { values: { files, isDirect: demand !== undefined } },
    describe: (id) => ({
      action: 'requestApproval',
      label: `requested approval ${id} for the action "${actionName}"${viaOf(actor)}`,
    }),
    async alongside(transaction, { requestId, runId }) {
      await takeKey(core, transaction, key);
      if (key) await settleCall(transaction, key, { approvalId: requestId });
      await holdFiles(transaction, files, runId);
    },
  });
}
