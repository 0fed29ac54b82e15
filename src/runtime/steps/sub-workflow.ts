import { readForm } from '../../definition/form.ts';
import type { Facts, Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { childPlanOf } from '../../machine/run.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const subWorkflow: Runner<StepOf<'sub-workflow'>> = {
  onlyReads: true,
  async decide(context, step) {
    context.restOn(context.wayToSubject);

    return { kind: 'done', data: { record: context.subject, inputs: await inputsForChild(context, step) } };
  },
};

/** The step's `inputs`, read as the child's form reads them. */
export async function inputsForChild(
  context: StepContext,
  step: StepOf<'sub-workflow' | 'for-each'>,
): Promise<Facts | undefined> {
  if (!step.inputs) return undefined;

  const { open, entry } = context;
  const { inputs = {} } = childPlanOf(open.plan, open.run, entry).workflow;
  const given = (await context.render(step.inputs)) as Values;

  return readForm(
    Object.fromEntries(Object.entries(inputs).filter(([name]) => Object.hasOwn(given, name))),
    given,
  );
}
