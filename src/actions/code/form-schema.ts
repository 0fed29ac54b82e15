import { contradictionsIn, type Form, formSchema } from '../../definition/form.ts';

function contradictionsOf(form: Form = {}): string[] {
  return Object.entries(form).flatMap(([name, field]) => [
    ...contradictionsIn(name, field).map(({ message }) => message),
    ...contradictionsOf(field.of),
  ]);
}

export const actionFormSchema = formSchema.superRefine((form, context) => {
  for (const message of contradictionsOf(form)) context.addIssue({ code: 'custom', message });
});
