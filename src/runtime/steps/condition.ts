import type { StepOf } from '../../definition/workflow.ts';
import type { Decision } from '../decision.ts';
import { suggestChoice } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const condition: Runner<StepOf<'condition'>> = {
  asksItself: true,
  onlyReads: true,
  hasOpenAnswer: true,
  decide,
};

async function decide(context: StepContext, step: StepOf<'condition'>): Promise<Decision> {
  const answer =
    context.answer?.answer ?? (context.mode === 'manual' ? undefined : await choose(context, step));
  if (answer !== undefined && context.isCleared)
    return { kind: 'done', event: { type: 'completed', answer }, data: { result: { values: { answer } } } };

  return context.ask({
    kind: 'choice',
    options: step.options.map((option) => option.answer),
    suggested: { answer },
  });
}

/** Rules come first. What they leave open goes to the model or, without `ai`, to the default option. */
async function choose(context: StepContext, step: StepOf<'condition'>): Promise<string | undefined> {
  for (const { when, answer } of step.options) {
    if (when !== undefined && (await context.holds(when))) return answer;
  }

  const open = step.options.filter(({ when }) => when === undefined).map(({ answer }) => answer);

  return step.ai && open.length > 0 ? suggestChoice(context, open) : open[0];
}
