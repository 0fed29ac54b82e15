import { type Actor, isAssistant } from '../access/actor.ts';
import type { Core } from '../core/core.ts';
import { withFilesAsText } from '../data/actions/form.ts';
import { readForm } from '../definition/form.ts';
import { titleOf } from '../definition/graph.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { currentEntry, stepOf } from '../machine/run.ts';
import { type Answer, type Question, withStepData } from '../machine/step-data.ts';
import { accepts } from '../machine/transition.ts';
import { move } from './commit.ts';
import { type Intervention, intervene, refuseIf } from './intervene.ts';
import { whyNotAnswer } from './permissions.ts';
import type { OpenRun } from './run-access.ts';

export interface Reply extends Answer {
  stepIndex: number;
  confirm?: boolean;
}

export function answerRun(core: Core, actor: Actor, runId: number, reply: Reply): Promise<OpenRun> {
  return intervene(core, actor, runId, async (open) => {
    if (!accepts(open.run, 'answered') || currentEntry(open.run).stepIndex !== reply.stepIndex) {
      throw new CountersignError(
        'step_not_waiting',
        `Step ${reply.stepIndex} of this run is not waiting for an answer. Read the run to see where it stands.`,
      );
    }
    refuseIf(await whyNotAnswer(core, actor, open));

    return applyReply(core, actor, open, reply);
  });
}

/** What the run is asking now. A go-ahead has no stored question: its step has been performed. */
export function questionOf({ run, plan, data }: OpenRun): Question | undefined {
  if (!accepts(run, 'answered')) return undefined;

  const entry = currentEntry(run);
  if (entry.phase === 'asking') return data.steps[entry.stepIndex]?.question;

  return {
    kind: 'go-ahead',
    title: titleOf(stepOf(plan, run, entry)),
    prompt: 'This step is done. Confirm to go on.',
  };
}

function applyReply(core: Core, actor: Actor, open: OpenRun, reply: Reply): Intervention {
  const { stepIndex, comment } = reply;
  const question = questionOf(open);
  const by = { userId: actor.user.id, isAssistant: isAssistant(actor) };
  const title = titleOf(stepOf(open.plan, open.run, currentEntry(open.run)));
  const where = `the step "${title}" of the workflow "${open.plan.workflow.name}"${by.isAssistant ? ' via MCP, as the assistant' : ''}`;

  if (reply.confirm === false) {
    const data = withStepData(open.data, stepIndex, { answer: { comment } });

    return {
      moved: move(core, { ...open, data }, { type: 'declined', by }),
      deed: { action: 'declineStep', label: `declined ${where}`, detail: comment },
    };
  }

  const answer = readAnswer(question, reply);
  const earlier = open.data.steps[stepIndex]?.answer;
  const data = withStepData(open.data, stepIndex, {
    answer: question?.kind === 'go-ahead' ? { ...earlier, comment } : answer,
  });
  const takenOver =
    question?.kind === 'escalation' ? { actingUserId: by.userId, tokenId: null, assigneeId: by.userId } : {};
  const chosen = question?.kind === 'choice' ? ` with "${answer.answer}"` : '';

  return {
    moved: move(core, { ...open, run: { ...open.run, ...takenOver }, data }, { type: 'answered', by }),
    deed: { action: 'answerStep', label: `answered ${where}${chosen}`, detail: comment },
  };
}

function readAnswer(question: Question | undefined, reply: Reply): Answer {
  const { comment } = reply;
  const values = readValues(question, reply.values);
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
function readValues(question: Question | undefined, given: Values | undefined): Values | undefined {
  const { values } = readForm(withFilesAsText(question?.form), given);

  return given && Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(given, name)));
}
