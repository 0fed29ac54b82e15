import { type Entry, entryAt } from '../../machine/run.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';

/**
 * Whether the run can go back to an outdated answer, and take its steps again from there. It cannot past anything
 * that would then happen twice: an effect, another person's work, a pause or a branch.
 */
export function canRewind({ run, data }: OpenRun, answered: Entry, current: Entry): boolean {
  return run.history.slice(answered.stepIndex).every((entry) => {
    const { performed, waited } = data.steps[entry.stepIndex] ?? {};
    const isOtherAnswer =
      entry !== answered && entry !== current && entry.done && entry.context.completedBy !== undefined;
    const isPlain = entry.thread === answered.thread && entry.returnTo === undefined;

    return isPlain && !performed && !waited && !isOtherAnswer;
  });
}

const ALREADY_DONE = 'This step has been done, and is not done again. Confirm only to let the run go on.';

async function confirmOnceMore(context: StepContext): Promise<Decision> {
  const { step, results } = context;
  const asking = await context.ask({
    kind: 'confirm',
    inbox: step.type === 'escalation' ? step.inbox : undefined,
  });
  if (!results.get(step.id)?.performed) return asking;

  // Its prompt now shows values that it was not done with.
  const prompt = [asking.question.prompt, ALREADY_DONE].filter(Boolean).join('\n\n');

  return { ...asking, question: { ...asking.question, prompt } };
}

/** Puts an earlier step's question again, without doing that step again. Another choice leads another way. */
export async function decideRenewal(context: StepContext): Promise<Decision> {
  const { entry, open, step } = context;
  const origin = entryAt(open.run, entry.returnTo ?? entry.stepIndex);
  const canLeadElsewhere =
    step.type === 'condition' && origin.frame === entry.frame && origin.thread === undefined;
  const chosen = String(context.results.get(step.id)?.result.values.answer);
  const answer = context.answer?.answer ?? chosen;

  if (!context.answer && context.quorum?.count !== 0) {
    return canLeadElsewhere
      ? context.ask({
          kind: 'choice',
          options: step.options.map((each) => each.answer),
          suggested: { answer },
        })
      : confirmOnceMore(context);
  }

  return answer === chosen
    ? { kind: 'done' }
    : { kind: 'done', data: { result: { values: { answer } } }, event: { type: 'completed', answer } };
}
