import type { StepOf } from '../../definition/workflow.ts';
import type { Runner } from './runner.ts';

export const escalation: Runner<StepOf<'escalation'>> = {
  asksItself: true,
  decide: async (context, { inbox }) =>
    context.answer || context.quorum?.count === 0
      ? { kind: 'done' }
      : context.ask({ kind: 'escalation', inbox }),
};
