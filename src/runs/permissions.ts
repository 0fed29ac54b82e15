import { whyNotApproveAction } from '../access/action-rules.ts';
import { type Actor, isAssistant } from '../access/actor.ts';
import { may } from '../access/levels.ts';
import { type Core, runUrl } from '../core/core.ts';
import { currentEntry, stepOf } from '../machine/run.ts';
import { isAddressedTo, mayReadAll, type OpenRun, recordOf, wasEscalated } from './run-access.ts';

/** Each rule gives the reason why the caller may not, or nothing if they may. */
type Rule = (core: Core, actor: Actor, open: OpenRun) => Promise<string | undefined>;

const whyNotAddressed: Rule = async (core, { user }, { run }) => {
  if (!isAddressedTo(core, user, run)) {
    return run.inbox === null
      ? `This run is for the team "${run.team}" to handle.`
      : `This run is for the teams that have the inbox "${run.inbox}" to handle.`;
  }

  return (await mayReadAll(core, user, [recordOf(run)]))
    ? undefined
    : "Your role cannot read this run's record.";
};

export function isOpenToAssistant(open: OpenRun): boolean {
  const { run, plan, data } = open;
  const entry = currentEntry(run);
  const step = stepOf(plan, run, entry);
  const kind = data.steps[entry.stepIndex]?.question?.kind;

  return step.assistantMayAnswer === true && !step.otherPerson && kind !== 'approval' && !wasEscalated(open);
}

export const whyNotAnswer: Rule = async (core, actor, open) => {
  const { run, plan, data } = open;
  const entry = currentEntry(run);

  if (isAssistant(actor)) {
    if (run.userId !== actor.user.id || !isOpenToAssistant(open)) {
      return `This step is for a person, and you may not answer it. Hand them this link: ${runUrl(core, run.id)}`;
    }
  } else {
    const reason = await whyNotAddressed(core, actor, open);
    if (reason) return reason;
  }

  if (stepOf(plan, run, entry).otherPerson && run.userId === actor.user.id) {
    return 'This step needs someone other than the person who started the run.';
  }

  const { question, sources = [] } = data.steps[entry.stepIndex] ?? {};
  if (entry.phase === 'asking' && question?.kind === 'approval' && question.proposal?.type === 'action') {
    const requesters = [run.userId, run.actingUserId];
    const reason = whyNotApproveAction(core.settings, actor.user, question.proposal.action, requesters);
    if (reason) return reason;
  }

  const shown = [recordOf(run), ...sources];

  return (await mayReadAll(core, actor.user, shown))
    ? undefined
    : 'Your role cannot read the records that this step is about.';
};

/** Retrying, revising and marking done. */
export const whyNotSteer: Rule = async (core, actor, open) => {
  if (isAssistant(actor))
    return `Only a person may do this. Hand them this link: ${runUrl(core, open.run.id)}`;

  return may(actor.user, 'manage-workflows') ? undefined : whyNotAddressed(core, actor, open);
};

export const whyNotAbort: Rule = async (core, actor, open) => {
  if (!isAssistant(actor)) return whyNotSteer(core, actor, open);

  const { run } = open;
  const handOver = `Hand a person this link: ${runUrl(core, run.id)}`;

  if (run.userId !== actor.user.id) return `You may abort only runs that you started. ${handOver}`;
  if (wasEscalated(open)) return `The run was escalated, so only a person may abort it. ${handOver}`;
  if (['unknown', 'repeating'].includes(currentEntry(run).phase)) {
    return `The outcome of a step is unknown, so only a person may abort the run. ${handOver}`;
  }

  return undefined;
};
