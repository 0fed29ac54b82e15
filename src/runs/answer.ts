import { type Actor, isAssistant } from '../access/actor.ts';
import type { Core } from '../core.ts';
import { filesAnswered } from '../definition/form.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { type FormReader, readFormAs } from '../forms/read.ts';
import { accepts } from '../machine/accepts.ts';
import type { Answerer } from '../machine/event.ts';
import type { Answer, Question, Quorum } from '../machine/question.ts';
import { type Entry, entryAt } from '../machine/run.ts';
import { refuseIf } from '../tasks/task.ts';
import { type Intervention, intervene } from './intervene.ts';
import { maskedRun } from './masked-run.ts';
import {
  answererOf,
  changingWait,
  describeStep,
  keeping,
  move,
  type News,
  type OpenRun,
  questionOf,
} from './open-run.ts';
import { whyNotAnswer, whyNotDecline } from './permissions.ts';
import { questionFor } from './visible-question.ts';
import { withVote } from './votes.ts';

export interface Reply extends Answer {
  stepIndex: number;
  confirm?: boolean;
}

export function answerRun(core: Core, actor: Actor, runId: number, reply: Reply): Promise<OpenRun> {
  const { stepIndex } = reply;

  return intervene(core, actor, { runId, stepIndex }, async (open) => {
    if (!accepts(open.run, 'answered', stepIndex)) {
      throw new CountersignError(
        'step_not_waiting',
        `Step ${stepIndex} of this run is not waiting for an answer. Read the run to see where it stands.`,
      );
    }

    const entry = entryAt(open.run, stepIndex);
    refuseIf(await (reply.confirm === false ? whyNotDecline : whyNotAnswer)(core, actor, open, entry));

    return takeReply(core, actor, open, reply);
  });
}

/** What a reply does to the run. Whether the actor may give it is the caller's to check. */
export async function takeReply(
  core: FormReader,
  actor: Actor,
  open: OpenRun,
  reply: Reply,
  { takesSamples = false } = {},
): Promise<Intervention> {
  const entry = entryAt(open.run, reply.stepIndex);
  const answering = { actor, open, entry, now: core.now() };
  if (reply.confirm === false) return decline(answering, reply);

  // A refusal lists the form's choices, so the reply is read against the question as it was shown.
  const question = await questionFor(core, actor.user, maskedRun(core.settings, actor, open, [entry]), entry);
  const filler = { user: actor.user, runId: open.run.id, takesSamples };
  const form = await readFormAs(core, filler, question?.form, reply.values);
  const given = readAnswer(question, { ...reply, values: onlyGiven(form.values, reply.values) });

  return {
    ...(question?.quorum ? vote(answering, given, question.quorum) : accept(answering, given)),
    files: filesAnswered(question?.form, form.values),
  };
}

interface Answering {
  actor: Actor;
  open: OpenRun;
  entry: Entry;
  now: number;
}

function whereAndHow({ actor, open, entry }: Answering): string {
  return `${describeStep(open, entry)}${isAssistant(actor) ? ' via MCP, as the assistant' : ''}`;
}

function signedBy({ actor, entry }: Answering): { by: Answerer; at: number } {
  return { by: answererOf(actor), at: entry.stepIndex };
}

/** Whoever started the run hears of a decision, unless it is their own. */
function newsOf(
  { actor, open, entry }: Answering,
  kind: 'answered' | 'approved' | 'declined',
  option?: string,
): News | undefined {
  return actor.user.id === open.run.userId ? undefined : { kind, stepIndex: entry.stepIndex, option };
}

function decline(answering: Answering, { comment }: Reply): Intervention {
  const { open, entry, now } = answering;

  return {
    moved: move(
      keeping({ ...open, news: newsOf(answering, 'declined') }, entry.stepIndex, { answer: { comment } }),
      { type: 'declined', ...signedBy(answering) },
      now,
    ),
    logEntry: { action: 'declineStep', label: `declined ${whereAndHow(answering)}`, detail: comment },
  };
}

function accept(answering: Answering, given: Answer): Intervention {
  const { actor, open, entry, now } = answering;
  const { comment } = given;
  const kind = questionOf(open, entry)?.kind;
  const answer = kind === 'go-ahead' ? { ...open.data.steps[entry.stepIndex]?.answer, comment } : given;
  const takenOver =
    kind === 'escalation' ? { actingUserId: actor.user.id, tokenId: null, assigneeId: actor.user.id } : {};
  const option = kind === 'choice' ? given.answer : undefined;
  const news = newsOf(answering, questionOf(open, entry)?.proposal ? 'approved' : 'answered', option);
  const answered = keeping({ ...open, news, run: { ...open.run, ...takenOver } }, entry.stepIndex, {
    answer,
  });
  const chosen = option === undefined ? '' : ` with "${option}"`;

  return {
    moved: move(answered, { type: 'answered', ...signedBy(answering) }, now),
    logEntry: { action: 'answerStep', label: `answered ${whereAndHow(answering)}${chosen}`, detail: comment },
  };
}

function vote(answering: Answering, given: Answer, { count }: Quorum): Intervention {
  const { actor, open, entry, now } = answering;
  const at = entry.stepIndex;
  const votes = withVote(open.data.steps[at] ?? {}, actor.user, given, now);
  const voted = keeping(open, at, { votes, answer: given });
  const label = `approved ${whereAndHow(answering)}, as ${votes.length} of ${count}`;
  const logEntry = { action: 'answerStep', label, detail: given.comment };

  return votes.length < count
    ? { moved: changingWait(voted, at, { assigneeId: null }), logEntry }
    : { moved: accept({ ...answering, open: voted }, given).moved, logEntry };
}

function readAnswer(question: Question | undefined, reply: Reply): Answer {
  const { comment, values } = reply;
  if (question?.options) return { answer: readChoice(question.options, reply.answer), values, comment };

  if (reply.answer !== undefined) {
    throw new CountersignError(
      'invalid_input',
      'This step has no options. Send `confirm`: true to go on, false to decline.',
    );
  }
  // An outside effect is never approved by leaving something out.
  if (question?.proposal && reply.confirm !== true) {
    throw new CountersignError(
      'invalid_input',
      'This step makes a change. Send `confirm`: true to make it, false to decline.',
    );
  }

  return { values, comment };
}

function readChoice(options: string[], given: string | undefined): string {
  const fold = (text: string | undefined): string | undefined => text?.trim().normalize().toLowerCase();
  const [only, ...others] = options.filter((option) => fold(option) === fold(given));
  const choice = options.find((option) => option === given) ?? (others.length === 0 ? only : undefined);
  if (choice !== undefined) return choice;

  throw new CountersignError(
    'invalid_input',
    `\`answer\` must be one of: ${options.map((each) => JSON.stringify(each)).join(', ')}.`,
  );
}

/** Only what was given comes back: a field that is left out must not be written as empty. */
function onlyGiven(values: Values, given: Values | undefined): Values | undefined {
  return given && Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(given, name)));
}
