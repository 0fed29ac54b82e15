import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import type { Runner } from './runner.ts';

export const getData: Runner<StepOf<'get-data'>> = {
  onlyReads: true,
  async decide(context, step) {
    const { collection } = context.target;
    const { id, values } = await context.record();
    context.restOn(context.wayToSubject);

    const entries = (step.fields ?? Object.keys(values)).map((field) => {
      if (Object.hasOwn(values, field)) return [field, values[field]];

      throw new CountersignError('unprocessable', `"${collection}" has no field "${field}".`);
    });

    return {
      kind: 'done',
      data: { result: context.facts(Object.fromEntries(entries)), resultOf: { collection, id } },
    };
  },
};
