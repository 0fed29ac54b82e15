import type { Values } from '../../../../src/definition/value.ts';
import { isFilledIn } from '../../parts/FormFields.tsx';
import { api, type Run } from '../../server/api.ts';
import type { Task } from '../task/AnswerButtons.tsx';
import { type Approval, type Item, readApproval } from './items.ts';

export const MAX_AT_ONCE = 50;
const CONFIRM = 'Confirm';

/** A task as it was when the dialog opened. Its answer names that very question, so a newer one is never answered unseen. */
export type Seen = { item: Item; whyNot?: string } & ({ run: Run; task?: Task } | { approval: Approval });

export function valuesOf({ suggested }: Task): Values {
  return suggested?.values ?? {};
}

export async function look(item: Item): Promise<Seen> {
  if (item.approvalRequestId) {
    const approval = await readApproval(Number(item.approvalRequestId));

    return {
      item,
      approval,
      whyNot: approval.status === 'pending' ? approval.whyNotApprove : 'It has been decided.',
    };
  }

  const run = await api.getRunDetail({ id: String(item.runId), stepIndex: item.stepIndex });
  const task = run.task?.stepIndex === item.stepIndex ? run.task : undefined;
  if (!task) return { item, run, whyNot: 'It no longer waits for an answer.' };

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
export function send(seen: Seen, answer: string | undefined, comment: string | undefined): Promise<unknown> {
  if ('approval' in seen) {
    const { id, revision } = seen.approval;

    return api.decideApproval({
      id,
      revision,
      comment,
      decision: answer === undefined ? 'reject' : 'approve',
    });
  }

  const { run, task, item } = seen;
  const reply = task?.options ? { answer } : { confirm: true, values: task?.form && valuesOf(task) };

  return api.answerRun({
    id: run.id,
    stepIndex: Number(item.stepIndex),
    comment,
    ...(answer === undefined ? { confirm: false } : reply),
  });
}
