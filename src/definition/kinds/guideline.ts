import { checkForm } from '../checks/form.ts';
import { formSchema, slotsOf } from '../form.ts';
import { stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('guideline', { form: formSchema.optional() });

export const guideline: StepKind<typeof schema> = {
  schema,
  name: 'Guideline',
  icon: 'book',
  brief:
    'Shows its prompt to a person. With form: FORM, steps.ID has the values. With approval, it is a plain sign-off.',
  blank: { id: 'task', title: 'Follow the instructions' },
  keys: {
    form: { holds: 'plain', isPublic: true, label: 'What the person fills in', input: { widget: 'form' } },
  },
  mode: { default: 'manual' },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: 'none',
  mayWait: ({ form }) => form !== undefined,
  leavesOpen: ({ form }) => form !== undefined,
  needs: () => ({}),
  results: ({ form }) => slotsOf(form),
  check: ({ form }, { context }) => checkForm(form, context, ['form']),
};
