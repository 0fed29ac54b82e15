import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import type { Decision, StepContext } from '../step-context.ts';

export async function triggerAction(
  _context: StepContext,
  step: StepOf<'trigger-action'>,
): Promise<Decision> {
  throw new CountersignError('unprocessable', `This runtime has no action "${step.action}".`);
}
