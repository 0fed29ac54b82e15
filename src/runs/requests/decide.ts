import type { Actor } from '../../access/actor.ts';
import { type Core, type Parts, recordsFor } from '../../core.ts';
import { CountersignError, hasCode, toSafeError } from '../../errors.ts';
import { undoIn } from '../../machine/undo.ts';
import { findRequest, isRequest } from '../../store/approvals.ts';
import { findUserIfActive, type User } from '../../store/users.ts';
import { whyNotAnswerAs, whyNotOwnWord } from '../../tasks/own-word.ts';
import {
  dataOfRequest,
  entriesAgreeingTo,
  entryOfRequest,
  hasHadASay,
  isWrittenAsRequester,
  maySeeRequest,
  statusOfRequest,
  taskOfRequest,
  writersEntryOf,
} from '../../tasks/request.ts';
import { refuseIf } from '../../tasks/task.ts';
import { takeReply } from '../answer.ts';
import { aliveRuntimes } from '../capabilities.ts';
import { type Intervention, keepTrying } from '../intervene.ts';
import { keeping } from '../open-run.ts';
import { voteOnUndo } from '../undo/approvers.ts';
import { waitWhileRunning } from '../wait.ts';
import { type Asking, askAfresh, isAboutEarlierRows, type OpenRequest, putAgainIfChanged } from './asking.ts';

const WITHDRAWN = 'Withdrawn by its requester.';

export interface RequestDecision {
  id: number;
  decision: 'approve' | 'reject';
  comment?: string;
  revision?: number;
}

export async function openRequest(
  core: Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>,
  user: User,
  id: number,
): Promise<OpenRequest> {
  const request = await findRequest(core.store, id);
  if (request && (await maySeeRequest(core, user, request)))
    return { ...request, plan: await core.plans.of(request.run) };

  throw new CountersignError('not_found', 'There is no such approval request that you can see.');
}

/** Answers the request's run, and waits for what comes of it. Whoever sees a request may reject it. */
export async function decideRequest(
  core: Core,
  actor: Actor,
  decision: RequestDecision,
): Promise<OpenRequest> {
  const saved = await keepTrying(core, actor, async () => {
    const open = await openRequest(core, actor.user, decision.id);
    if (statusOfRequest(open.run) !== 'pending')
      throw new CountersignError('conflict', 'This request has been decided already.');
    refuseIf(whyNotOwnWord(actor));

    const objection =
      decision.decision === 'approve' && (await whatStopsApproval(core, actor, open, decision));

    return objection || answer(core, actor, open, decision);
  });

  const { callSeconds, querySeconds } = core.settings.limits;
  const hasRuntime = core.ownRuntime !== undefined || (await aliveRuntimes(core)).length > 0;
  const open = await waitWhileRunning(core, saved, {
    seconds: hasRuntime ? callSeconds + 2 * querySeconds : 0,
  });
  if (!isRequest(open)) throw new TypeError('A request stays one');
  if (statusOfRequest(open.run) === 'pending' && !hasHadASay(open, actor.user.id)) throw notAsShown(open);

  return open;
}

/** It ends as if its requester had rejected it. */
export async function withdrawRequest(core: Core, actor: Actor, id: number): Promise<OpenRequest> {
  await keepTrying(core, actor, async () => {
    const open = await openRequest(core, actor.user, id);
    const status = statusOfRequest(open.run);
    if (open.run.userId !== actor.user.id) refuseIf('Only whoever made a request can withdraw it.');
    if (status !== 'pending')
      throw new CountersignError('conflict', `This request is no longer pending: its status is ${status}.`);

    const { moved } = await answer(core, actor, open, { id, decision: 'reject', comment: WITHDRAWN });

    return { moved, logEntry: { action: 'withdrawApproval', label: `withdrew request ${id}` } };
  });

  return openRequest(core, actor.user, id);
}

async function answer(
  core: Core,
  actor: Actor,
  open: OpenRequest,
  { id, decision, comment }: RequestDecision,
): Promise<Intervention> {
  const { actionName } = open.run.request;
  const confirm = decision === 'approve';
  const { stepIndex } = entryOfRequest(open.run);
  const undo = undoIn(open.data);
  const tally =
    confirm && undo?.approvers.length && !dataOfRequest(open).question?.rule
      ? await voteOnUndo(core, actor, open, comment)
      : undefined;
  const voted = tally ? keeping(open, stepIndex, { votes: tally.votes }) : open;
  const { moved } =
    tally?.isEnough === false
      ? { moved: voted }
      : await takeReply(core, actor, voted, { stepIndex, confirm, comment });
  const change = undo ? 'an undo' : 'a proposed change';
  const matter = actionName ? `the action "${actionName}"` : change;

  return {
    moved,
    logEntry: {
      action: `${decision}${actionName ? 'Action' : 'Change'}`,
      label: `${confirm ? 'approved' : 'rejected'} request ${id} for ${matter}`,
      detail: comment,
    },
  };
}

/** Throws if the actor may not approve. If they have not seen today's rows, it gives the request that shows them. */
async function whatStopsApproval(
  core: Core,
  actor: Actor,
  open: OpenRequest,
  { revision }: RequestDecision,
): Promise<Intervention | undefined> {
  const { run, plan } = open;
  const { user } = actor;
  const voterIds = dataOfRequest(open).votes?.map(({ userId }) => userId);
  if (run.triggerType === 'mcp' && run.tokenId !== null && run.tokenId === actor.tokenId)
    refuseIf('An assistant asked for this with the same token, so it must be approved in the web app.');
  refuseIf(await whyNotAnswerAs(core, actor, taskOfRequest(open), { run, voterIds }));

  const today = await (plan.request === 'change' ? todaysWrites(core, user, open) : todaysCall(core, open));
  if (await isAboutEarlierRows(core, open, today))
    throw new CountersignError(
      'conflict',
      'A record of this request has been deleted, and another has its id. It can only be rejected.',
    );

  const again = putAgainIfChanged(core, open, today, user.id);
  if (again) return { moved: again };

  // An action's approver who names no revision has seen the latest once they have been refused for it.
  const { stepIndex } = entryOfRequest(run);
  const { toldUserIds = [] } = dataOfRequest(open);
  const wasTold = plan.request === 'action' && toldUserIds.includes(user.id);
  const seen = revision ?? (wasTold ? stepIndex : 0);
  if (entriesAgreeingTo(open).some((entry) => entry.stepIndex === seen)) return undefined;

  return { moved: keeping(open, stepIndex, { toldUserIds: [...new Set([...toldUserIds, user.id])] }) };
}

/** A proposal is written as its approver. A direct write, and an undo that needs the original's approvers, are written as their requester. */
async function todaysWrites(core: Core, approver: User, open: OpenRequest): Promise<Asking> {
  const requester = await findUserIfActive(core.store, open.run.userId, open.run.tokenId);
  const writerId = writersEntryOf(open)?.context.completedBy ?? approver.id;
  const user = isWrittenAsRequester(open) ? requester : await findUserIfActive(core.store, writerId, null);
  if (!requester || !user)
    throw new CountersignError(
      'unprocessable',
      'Whoever proposed this has been disabled or disconnected, so it can only be rejected.',
    );

  const undo = undoIn(open.data);

  return askAfresh(core, { user, records: recordsFor(core, user, undo && 'workflow') }, open).catch(
    (error: unknown) => {
      if (!hasCode(error, 'not_found', 'invalid_input')) throw error;

      throw new CountersignError(
        'conflict',
        `The rows have changed since this was proposed, and it can no longer be written. ${error.message}`,
      );
    },
  );
}

/** An action is run as its requester. */
async function todaysCall(core: Core, open: OpenRequest): Promise<Asking> {
  try {
    const user = await findUserIfActive(core.store, open.run.userId, open.run.tokenId);
    if (!user)
      throw new CountersignError('forbidden', 'Your account is disabled, or your token was revoked.');

    return await askAfresh(core, { user, records: recordsFor(core, user) }, open);
  } catch (cause) {
    const { retryable, message } = toSafeError(cause);
    if (retryable) throw cause;

    throw new CountersignError(
      'unprocessable',
      `The requester could not run this now, and would be told: ${message}`,
    );
  }
}

function notAsShown(open: OpenRequest): CountersignError {
  const fields = [...new Set(dataOfRequest(open).changed?.map(({ field }) => field))].join(', ');
  const what =
    open.plan.request === 'change'
      ? 'The rows have changed since this was proposed, so nothing was written. Look at them again'
      : `The record has changed since this was requested (${fields}), so the action was not run. Look at it again`;

  return new CountersignError('conflict', `${what}, and decide anew.`);
}
