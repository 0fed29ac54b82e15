import type { StepOf } from '../../definition/workflow.ts';
import type { Runner } from './runner.ts';

export const subWorkflow: Runner<StepOf<'sub-workflow'>> = {
  onlyReads: true,
  async decide(context) {
    context.restOn(context.wayToSubject);

    return { kind: 'done', data: { record: context.subject } };
  },
};
