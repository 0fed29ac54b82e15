import type { StepOf } from '../../definition/workflow.ts';
import type { Runner } from './runner.ts';

export const parallel: Runner<StepOf<'parallel'>> = {
  decide: async (_, { branches }) => ({ kind: 'done', event: { type: 'forked', branches } }),
};
