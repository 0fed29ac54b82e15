import { isDeepStrictEqual } from 'node:util';
import type { RuntimeEvent } from '../../machine/event.ts';
import { type Entry, entryAt } from '../../machine/run.ts';
import { approvalOf } from '../../runs/permissions.ts';
import { consentsOf } from '../consents.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';
import type { StepView } from '../step-view.ts';
import { runnerOf } from '../steps/decide.ts';
import { lastAskingOf, spentBefore } from './visits.ts';
import { answersBefore, boundBy } from './way.ts';

const ALREADY_DONE = 'This step has been done, and is not done again. Confirm only to let the run go on.';

/** How to put the oldest question again whose answer no longer counts, if the entry follows one or has one itself. */
export function nextRenewal(view: StepView): RuntimeEvent | undefined {
  const approvedSince = spentBefore(view);
  const isSpent = (entry: Entry): boolean =>
    (view.dataOf(entry).agreedAt ?? entry.stepIndex) < approvedSince &&
    approvalOf(view.open, entry) !== undefined;
  const earlier = answersBefore(view).find((entry) => view.dataOf(entry).outdated ?? isSpent(entry));
  if (earlier) return { type: 'outdated-answer', stepIndex: earlier.stepIndex };

  const isOutdated = [view.entry, ...consentsOf(view)].some((entry) => view.dataOf(entry).outdated);

  return isOutdated ? { type: 'went-stale', askAgain: true } : undefined;
}

async function confirmOnceMore(context: StepContext): Promise<Decision> {
  const { step, results } = context;
  const isDone = results.get(step.id)?.performed;
  const last = lastAskingOf(context);

  // What it was done with goes on binding the effects after it.
  if (isDone && last) {
    const found = context.dataOf(last);
    context.restOn(
      context
        .expected(boundBy(found), { ...last, asOf: found.shownAsOf })
        .filter(({ from }) => from !== 'segments'),
    );
  }

  const asking = await context.ask({
    kind: 'confirm',
    inbox: step.type === 'escalation' ? step.inbox : undefined,
  });
  if (!isDone) return asking;

  // Its prompt now shows values that it was not done with.
  const prompt = [asking.question.prompt, ALREADY_DONE].filter(Boolean).join('\n\n');

  return { ...asking, question: { ...asking.question, prompt } };
}

/** Puts an earlier step's question again, without doing that step again. Another answer takes the run back there. */
export async function decideRenewal(context: StepContext): Promise<Decision> {
  const { entry, open, step } = context;
  const runner = runnerOf(context);
  const original = entryAt(open.run, entry.renews ?? entry.stepIndex);
  const { answer, result, record } = context.dataOf(original);
  const isOpen = !context.answer && context.quorum?.count !== 0;
  const decision = runner.hasOpenAnswer ? await runner.decide(context, step) : undefined;

  if (decision?.kind === 'ask') {
    const suggested = { answer: answer?.answer, values: answer?.values };
    const isOffered = decision.question.options?.includes(answer?.answer ?? '') ?? true;

    return answer && isOffered ? { ...decision, question: { ...decision.question, suggested } } : decision;
  }
  if (isOpen) return confirmOnceMore(context);
  if (decision?.kind !== 'done') return { kind: 'done' };

  const isSame = record
    ? isDeepStrictEqual(record, decision.data?.record)
    : isDeepStrictEqual(result?.values, decision.data?.result?.values);

  return { kind: 'done', thenGoBackTo: isSame ? undefined : original.stepIndex };
}
