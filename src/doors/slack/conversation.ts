import type { ModalView } from '@slack/web-api';
import { actorOfSlackAccount, linkWithCode } from '../../access/slack-links.ts';
import { approvalUrl, type Core, runUrl } from '../../core.ts';
import { hasCode, toSafeError } from '../../errors.ts';
import { callAs } from '../../operations/dispatch.ts';
import type { SlackAccount } from '../../store/slack-links.ts';
import { findWaitingSince, isStillWaiting, type TaskRef } from '../../store/waits.ts';
import {
  CODE,
  DECISION,
  linkingDialog,
  messageDialog,
  questionDialog,
  replyOf,
  type Typed,
  type Visit,
} from './dialogs.ts';
import { type Caller, subjectOf } from './subjects.ts';

const SETTLED =
  'This task has been settled, or its question has been put anew, so your click decided nothing.';

/** The next dialog, or complaints by the block of the present one. */
export type Outcome = ModalView | { errors: Record<string, string> };

function linkOf(core: Core, { approvalId, runId }: TaskRef): string {
  return approvalId === undefined ? runUrl(core, runId) : approvalUrl(core, approvalId);
}

/** Does the work as the user to whom the account is linked. Any refusal becomes a dialog that says why. */
async function asLinkedUser<Result>(
  core: Core,
  { account }: SlackAccount,
  visit: Visit,
  work: (caller: Caller) => Promise<Result>,
): Promise<Result | ModalView> {
  try {
    const actor = await actorOfSlackAccount(core, account, visit.channel);
    if (!actor) return linkingDialog(visit, `${core.url()}/account`);

    return await work({ user: actor.user, call: callAs(core, actor) });
  } catch (err) {
    const { message, status } = toSafeError(err);
    if (status >= 500) core.log.error({ err }, 'A click in Slack failed');

    return messageDialog(message, linkOf(core, visit.task));
  }
}

/** The task's question. Nothing, if it is settled, unless changed values have put another in its place. */
async function currentDialog(core: Core, caller: Caller, visit: Visit): Promise<ModalView | undefined> {
  const isWaiting = await isStillWaiting(core.store, visit.task);
  const question = await subjectOf(caller, visit.task).read(isWaiting);
  if (!question || !(isWaiting || question.isAskedAgain)) return undefined;

  const task = { ...visit.task, stepIndex: question.stepIndex };
  const since = await findWaitingSince(core.store, task);

  return since === undefined
    ? undefined
    : questionDialog(question, { ...visit, task: { ...task, since } }, linkOf(core, task));
}

export function openTask(core: Core, account: SlackAccount, visit: Visit): Promise<ModalView> {
  return asLinkedUser(
    core,
    account,
    visit,
    async (caller) =>
      (await currentDialog(core, caller, visit)) ?? messageDialog(SETTLED, linkOf(core, visit.task)),
  );
}

async function answer(core: Core, caller: Caller, visit: Visit, typed: Typed): Promise<Outcome> {
  const subject = subjectOf(caller, visit.task);
  const askedAgainOr = async (text: string): Promise<ModalView> => {
    const again = (await isStillWaiting(core.store, visit.task))
      ? undefined
      : await currentDialog(core, caller, visit).catch(() => undefined);

    return again ?? messageDialog(text, linkOf(core, visit.task));
  };

  const question = (await isStillWaiting(core.store, visit.task)) && (await subject.read(true));
  if (!question) return askedAgainOr(SETTLED);

  const reply = replyOf(question, typed);
  if (!reply) return { errors: { [DECISION]: 'Choose one of these.' } };

  return subject.answer(reply).then(askedAgainOr, async (error: unknown) => {
    if (hasCode(error, 'invalid_input')) return { errors: { [DECISION]: error.message } };
    if (hasCode(error, 'step_not_waiting')) return askedAgainOr(SETTLED);
    if (hasCode(error, 'conflict', 'forbidden'))
      return askedAgainOr(`Your click decided nothing. ${error.message}`);

    throw error;
  });
}

export async function submit(
  core: Core,
  account: SlackAccount,
  visit: Visit,
  typed: Typed,
): Promise<Outcome> {
  const code = typed.get(CODE);
  if (code === undefined)
    return asLinkedUser(core, account, visit, (caller) => answer(core, caller, visit, typed));

  return (await linkWithCode(core, code, account))
    ? openTask(core, account, visit)
    : { errors: { [CODE]: 'This code is wrong, used or older than ten minutes. Get a new one in Account.' } };
}
