import { type Actor, isAssistant } from '../access/actor.ts';
import { may } from '../access/levels.ts';
import type { Onlooker } from '../access/sight.ts';
import { type Parts, runUrl } from '../core.ts';
import type { Escalate } from '../definition/kinds/common-keys.ts';
import type { FieldRef } from '../definition/masks/mask.ts';
import { ALREADY_DONE, proposedWrites, type Quorum } from '../machine/question.ts';
import { cursorsOf, type Entry, isIn, stepOf } from '../machine/run.ts';
import type { StepData } from '../machine/step-data.ts';
import type { User } from '../store/users.ts';
import { whyNotAnswerAs, whyNotOwnWord } from '../tasks/own-word.ts';
import { type Task, whyNotAnswerTask, whyNotHandle } from '../tasks/task.ts';
import { fieldsWrittenBy, whyNotWriteUnseen } from '../tasks/write-rights.ts';
import { firstReadersOf } from './first-readers.ts';
import { type OpenRun, questionOf, recordsOf, waitOf } from './open-run.ts';
import { wasEscalated } from './run-access.ts';
import { runSightOf } from './run-sight.ts';
import { mayEscalate } from './timers.ts';

/** Each rule gives the reason why the caller may not, or nothing if they may. */
type Rule = (
  core: Parts<'settings' | 'store' | 'database' | 'now' | 'url'>,
  actor: Actor,
  open: OpenRun,
  entry: Entry,
) => Promise<string | undefined>;

/** With the values that an earlier voter has filled in. */
function writtenBy({ question, answer }: StepData = {}): FieldRef[] {
  const writes = proposedWrites(question);

  return fieldsWrittenBy(
    writes.map((write) =>
      write.kind === 'update' ? { ...write, values: { ...answer?.values, ...write.values } } : write,
    ),
  );
}

/** The step's `escalate`, once it has taken effect. */
export function escalationOf(open: OpenRun, entry: Entry): Escalate | undefined {
  return entry.context.escalatedTo && mayEscalate(open, entry)
    ? stepOf(open.plan, open.run, entry).escalate
    : undefined;
}

export function taskOf(open: OpenRun, entry: Entry): Task {
  const { run, plan, data } = open;
  const question = questionOf(open, entry);
  const wait = waitOf(run, entry);
  const proposal = question?.kind === 'approval' ? question.proposal : undefined;
  const { sources, question: asked } = data.steps[entry.stepIndex] ?? {};
  const quorum = entry.phase === 'go-ahead' ? undefined : asked?.quorum;

  return {
    address: { inbox: wait?.kind === 'person' ? wait.inbox : run.inbox, team: run.team },
    requesterIds: [run.userId, run.actingUserId],
    subjects: recordsOf(run),
    sources,
    readers: firstReadersOf(open),
    written: entry.phase === 'asking' ? writtenBy(data.steps[entry.stepIndex]) : undefined,
    notFor: quorum || stepOf(plan, run, entry).otherPerson ? run.userId : undefined,
    roles: quorum?.roles,
    also: escalationOf(open, entry),
    approves: proposal?.type === 'call' ? proposal.name : undefined,
  };
}

/** If the entry's answer is an approval, and not just anybody's word: what it takes to give that. */
export function approvalOf(open: OpenRun, entry: Entry): Task | undefined {
  const { run, plan, data } = open;
  const { question, votes, sameAs, agreedAt } = data.steps[entry.stepIndex] ?? {};
  const { kind, quorum, proposal } = question ?? {};
  const { type, otherPerson, escalate } = stepOf(plan, run, entry);
  const approves = kind === 'approval' && proposal?.type === 'call' ? proposal.name : undefined;
  // Whoever takes a run over, or signs in for it, is the one as whom it then acts.
  const isOwnWord = type === 'escalation' || (kind === 'reconnect' && !votes);
  const isAnswered = sameAs === undefined ? entry.context.completedBy !== undefined : agreedAt !== undefined;
  const isByOthers = Boolean(quorum ?? otherPerson);
  if (!isAnswered || isOwnWord || (!isByOthers && approves === undefined)) return undefined;

  return {
    address: quorum && { inbox: quorum.inbox, team: run.team },
    requesterIds: [run.userId, run.actingUserId],
    subjects: recordsOf(run),
    notFor: isByOthers ? run.userId : undefined,
    roles: quorum?.roles,
    // They can have voted only once it had been escalated.
    also: question?.rule === undefined ? escalate : undefined,
    approves,
  };
}

export function taskOfQuorum({ run }: OpenRun, { inbox, roles }: Quorum): Task {
  return {
    address: { inbox, team: run.team },
    requesterIds: [run.userId, run.actingUserId],
    subjects: recordsOf(run),
    notFor: run.userId,
    roles,
  };
}

export function isOpenToAssistant(open: OpenRun, entry: Entry): boolean {
  const { notFor, approves } = taskOf(open, entry);
  const isAllowed = stepOf(open.plan, open.run, entry).assistantMayAnswer === true;

  return (
    isAllowed &&
    entry.context.reason !== ALREADY_DONE &&
    notFor === undefined &&
    approves === undefined &&
    !wasEscalated(open)
  );
}

/** Within a run more can be masked than the fields themselves, and more for an assistant than for its user. */
export function whyNotSeeWritten(
  { settings }: Parts<'settings'>,
  onlooker: Onlooker,
  open: OpenRun,
  entry: Entry,
): string | undefined {
  return whyNotWriteUnseen(runSightOf(settings, onlooker, open).sight, taskOf(open, entry).written);
}

/** Saying no takes no sight of what would be written. */
export const whyNotDecline: Rule = async (core, actor, open, entry) => {
  const task = { ...taskOf(open, entry), written: [] };
  const { votes = [] } = open.data.steps[entry.stepIndex] ?? {};
  const soFar = { run: open.run, voterIds: votes.map(({ userId }) => userId) };
  if (!isAssistant(actor)) return whyNotAnswerAs(core, actor, task, soFar);

  return open.run.userId === actor.user.id && isOpenToAssistant(open, entry)
    ? whyNotAnswerAs(core, actor, { ...task, address: undefined }, soFar)
    : `This step is for a person, and you may not answer it. Hand them this link: ${runUrl(core, open.run.id)}`;
};

export const whyNotAnswer: Rule = async (core, actor, open, entry) =>
  (await whyNotDecline(core, actor, open, entry)) ?? whyNotSeeWritten(core, actor, open, entry);

const whyNotWorkOn: Rule = async (core, { user }, open, entry) =>
  may(user, 'manage-workflows') ? undefined : whyNotHandle(core, user, taskOf(open, entry));

/** Retrying, revising and marking done. */
export const whyNotSteer: Rule = async (core, actor, open, entry) => {
  if (isAssistant(actor))
    return `Only a person may do this. Hand them this link: ${runUrl(core, open.run.id)}`;

  return whyNotOwnWord(actor) ?? whyNotWorkOn(core, actor, open, entry);
};

export const whyNotAbort: Rule = async (core, actor, open, entry) => {
  if (!isAssistant(actor)) return whyNotWorkOn(core, actor, open, entry);

  const { run } = open;
  const handOver = `Hand a person this link: ${runUrl(core, run.id)}`;

  if (run.userId !== actor.user.id) return `You may abort only runs that you started. ${handOver}`;
  if (wasEscalated(open)) return `The run was escalated, so only a person may abort it. ${handOver}`;
  if (cursorsOf(run).some((each) => isIn(['unknown', 'repeating'], each))) {
    return `The outcome of a step is unknown, so only a person may abort the run. ${handOver}`;
  }

  return undefined;
};

/** Why the task cannot be given to this user: they could not answer it, or have had their say. */
export async function whyNotAssignTo(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  open: OpenRun,
  entry: Entry,
): Promise<string | undefined> {
  const { votes = [] } = open.data.steps[entry.stepIndex] ?? {};
  const task = taskOf(open, entry);
  if (user.isService || user.disabledAt !== null) return 'They cannot sign in.';
  if (!questionOf(open, entry)) return whyNotHandle(core, user, task);

  return entry.phase === 'asking' && votes.some(({ userId }) => userId === user.id)
    ? 'They have approved it already.'
    : ((await whyNotAnswerTask(core, user, task)) ?? whyNotSeeWritten(core, { user }, open, entry));
}
