import type { StepOf } from '../../definition/workflow.ts';
import type { Runner } from './runner.ts';

export const escalation: Runner<StepOf<'escalation'>> = {
  asksItself: true,
  decide: async (context, { inbox }) =>
    context.answer ? { kind: 'done' } : context.ask({ kind: 'escalation', inbox }),
};
