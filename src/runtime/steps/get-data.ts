import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import type { Decision, StepContext } from '../step-context.ts';

export async function getData(context: StepContext, step: StepOf<'get-data'>): Promise<Decision> {
  if (!context.isCleared) return context.ask({ kind: 'confirm' });

  const { values } = await context.record();
  const entries = (step.fields ?? Object.keys(values)).map((field) => {
    if (Object.hasOwn(values, field)) return [field, values[field]];

    throw new CountersignError('unprocessable', `"${context.target.collection}" has no field "${field}".`);
  });

  const result = context.facts(Object.fromEntries(entries));

  return { kind: 'done', data: { result, readFrom: context.target.collection } };
}
