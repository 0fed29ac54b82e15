import { hasFileField, readForm } from '../../definition/form.ts';
import type { StepOf } from '../../definition/workflow.ts';
import type { Decision } from '../decision.ts';
import { suggestValues } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const guideline: Runner<StepOf<'guideline'>> = { asksItself: true, hasOpenAnswer: true, decide };

async function decide(context: StepContext, { form }: StepOf<'guideline'>): Promise<Decision> {
  const values =
    context.answer || !form ? (context.answer?.values ?? {}) : await suggestValues(context, form);
  const isCleared = hasFileField(form) ? context.answer !== undefined : context.isCleared;
  if (values && isCleared) return { kind: 'done', data: { result: readForm(form, values) } };

  return context.ask({ kind: 'form', form, suggested: { values } });
}
