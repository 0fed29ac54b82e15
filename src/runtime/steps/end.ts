import type { StepOf } from '../../definition/workflow.ts';
import type { Runner } from './runner.ts';

export const end: Runner<StepOf<'end'>> = {
  asksItself: true,
  async decide(context, step) {
    if (context.needsOtherPerson && !context.answer) return context.ask({ kind: 'confirm' });

    const output = step.output === undefined ? undefined : await context.render(step.output);
    const isInSubWorkflow = context.entry.frame !== undefined;

    return {
      kind: 'done',
      data: isInSubWorkflow ? { result: { values: { output: output ?? null } } } : { output },
    };
  },
};
