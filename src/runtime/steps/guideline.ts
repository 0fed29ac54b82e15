import { readForm } from '../../definition/form.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { suggestValues } from '../model/suggest.ts';
import type { Decision, StepContext } from '../step-context.ts';

export async function guideline(context: StepContext, { form }: StepOf<'guideline'>): Promise<Decision> {
  const values =
    context.answer || !form ? (context.answer?.values ?? {}) : await suggestValues(context, form);
  if (values && context.isCleared) return { kind: 'done', data: { result: readForm(form, values) } };

  return context.ask({ kind: 'form', form, suggested: { values } });
}
