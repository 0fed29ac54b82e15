import type { StepOf } from '../../definition/workflow.ts';
import type { Runner } from './runner.ts';

export const subWorkflow: Runner<StepOf<'sub-workflow'>> = {
  decide: async (context) => ({ kind: 'done', data: { record: context.subject } }),
};
