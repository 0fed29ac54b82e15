import type { Values } from '../../../../src/definition/value.ts';
import { isFilledIn } from '../../parts/FormFields.tsx';
import { api, type Me, type Run } from '../../server/api.ts';
import type { Task } from '../task/AnswerButtons.tsx';
import { hasVotedOn } from '../task/Votes.tsx';
import { type Approval, type Item, readApproval } from './items.ts';
import { type Outcome, outcomeOfAnswer, outcomeOfRequest } from './outcomes.ts';

export const MAX_AT_ONCE = 50;
const CONFIRM = 'Confirm';
const VOTED = 'You have approved it already.';
/** How long to wait for what comes of an answer. */
const WAIT_SECONDS = 5;

/** A task as it was when the dialog opened. Its answer names that very question, so a newer one is never answered unseen. */
export type Seen = { item: Item; whyNot?: string } & ({ run: Run; task?: Task } | { approval: Approval });

export function valuesOf({ suggested }: Task): Values {
  return suggested?.values ?? {};
}

function whyNotDecide(approval: Approval, me: Me): string | undefined {
  if (approval.status !== 'pending') return 'It has been decided.';

  return hasVotedOn(approval, me) ? VOTED : approval.whyNotApprove;
}

export async function look(item: Item, me: Me): Promise<Seen> {
  if (item.approvalRequestId) {
    const approval = await readApproval(Number(item.approvalRequestId));

    return {
      item,
      approval,
      whyNot: whyNotDecide(approval, me),
    };
  }

  const run = await api.getRunDetail({ id: String(item.runId), stepIndex: item.stepIndex });
  const task = run.task?.stepIndex === item.stepIndex ? run.task : undefined;
  if (!task) return { item, run, whyNot: 'It no longer waits for an answer.' };
  if (hasVotedOn(task, me)) return { item, run, whyNot: VOTED };

  const needsMore = task.candidates || task.connector || !isFilledIn(task.form, valuesOf(task));

  return {
    item,
    run,
    task,
    whyNot: run.whyStranded ?? run.whyNotAnswer ?? (needsMore ? 'It needs an answer of its own.' : undefined),
  };
}

function optionsOf(seen: Seen): string[] | undefined {
  return 'run' in seen ? seen.task?.options : undefined;
}

export function sharedAnswers(all: Seen[]): string[] {
  const [first = [], ...others] = all.map((seen) => optionsOf(seen) ?? [CONFIRM]);

  return first.filter((answer) => others.every((answers) => answers.includes(answer)));
}

/** With no `answer`, it declines. */
export async function send(
  seen: Seen,
  answer: string | undefined,
  comment: string | undefined,
): Promise<Outcome> {
  if ('approval' in seen) {
    const { id, revision } = seen.approval;
    const decision = answer === undefined ? 'reject' : 'approve';

    return outcomeOfRequest(await api.decideApproval({ id, revision, comment, decision }));
  }

  const { run, task, item } = seen;
  const stepIndex = Number(item.stepIndex);
  const reply = task?.options ? { answer } : { confirm: true, values: task?.form && valuesOf(task) };
  const answered = await api.answerRun({
    id: run.id,
    stepIndex,
    comment,
    ...(answer === undefined ? { confirm: false } : reply),
  });
  // The answer stands, even if what came of it cannot be read.
  const later = await api.getRun({ id: run.id, waitSeconds: WAIT_SECONDS }).catch(() => answered);

  return outcomeOfAnswer(later, stepIndex, run.steps.length);
}
